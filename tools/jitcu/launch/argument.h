/* argument.h: one word of `jitcu launch` as one argument of the kernel. */
#ifndef TOOLS_JITCU_LAUNCH_ARGUMENT_H
#define TOOLS_JITCU_LAUNCH_ARGUMENT_H

#include "tools/jitcu/command.h"
#include "tools/jitcu/launch/npy.h"

typedef struct Argument {
    /* Given by the caller. */
    Arena *arena;
    jitcu_context *context;
    const jitcu_kernel *kernel;
    size_t index;
    const char *word;

    const jitcu_param *param;
    void *value; /* param->size bytes */

    /* Of an array. Its data are what the file held, and `memory` is what the kernel works on. */
    const char *path;
    bool is_read, is_saved;
    NpyArray array;
    void *memory;
} Argument;

/* Reads the word, and any file that it names. Exits, showing the signature, if it does not fit. */
void argument_prepare(Argument *argument);
/* After the launch, saves an array that is to be saved. */
void argument_finish(const Argument *argument);

#endif
