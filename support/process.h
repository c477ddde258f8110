/* process.h: starts other programs. Arguments reach them as an argv, never through a shell. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include "support/common.h"
#include "support/vec.h"

#include <sys/types.h>

/* A program and its arguments, which it refers to without copying. Start with {.arena = ...}. */
typedef struct Command {
    Arena *arena;
    VEC(const char *) words;
    const char *hidden; /* NULL, or a variable of our environment that the program must not see */
} Command;

void command_add_all(Command *command, const char *const *words, size_t count);
#define COMMAND_ADD(command, ...)                           \
    command_add_all(command, (const char *[]){__VA_ARGS__}, \
                    sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

/* The path of the program that `name` means under PATH, or NULL. */
char *program_find(Arena *arena, const char *name);

/* Returns the new process, or -1 with the reason in errno. Given `log`, both of its output streams
 * go to that file and it has no input; otherwise it shares ours. */
pid_t process_start(const Command *command, const char *log);

enum { PROCESS_SIGNALED = 128, PROCESS_STATUS_LOST = -1 };

/* Returns the exit status, or PROCESS_SIGNALED plus the signal that ended the process.
 * The status is lost in an application that ignores SIGCHLD or collects children itself. */
int process_wait(pid_t process);

#endif
