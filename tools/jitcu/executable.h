/* executable.h: runs an executable that jitcu-nvcc made, under the options of a jitcu command. */
#ifndef TOOLS_JITCU_EXECUTABLE_H
#define TOOLS_JITCU_EXECUTABLE_H

#include "tools/jitcu/command.h"

bool is_executable(const char *path);

/* Replaces this process with the executable, which is the first word of `argv`. */
_Noreturn void executable_run(const Invocation *invocation, Words argv);

/* Inside that process: restores the environment, and returns jitcu's own argv, or NULL if jitcu
 * did not start it. */
char **executable_take_command_line(Arena *arena);

#endif
