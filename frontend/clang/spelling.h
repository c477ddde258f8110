/* spelling.h: mends two spellings that nvcc accepts and clang does not. Lines keep their numbers.
 * Each function returns whether it changed anything. */
#ifndef FRONTEND_CLANG_SPELLING_H
#define FRONTEND_CLANG_SPELLING_H

#include "support/arena.h"

#include <stdbool.h>

/* Joins launch brackets that an editor has split, as in `kernel << <1, 8 >> > ()`. */
bool join_launch_brackets(char *text);

/* Doubles the percent sign in asm("mov.u32 %0, %laneid;" : "=r"(lane)), in a copy of the text. */
bool escape_register_names(Arena *arena, char **text);

#endif
