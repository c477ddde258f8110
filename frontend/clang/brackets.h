/* brackets.h: mends launch brackets that an editor has split, as in `kernel << <1, 8 >> > ()`. */
#ifndef FRONTEND_CLANG_BRACKETS_H
#define FRONTEND_CLANG_BRACKETS_H

#include <stdbool.h>

/* Works in place, so every other token keeps its line and column. Returns whether any changed. */
bool join_launch_brackets(char *text);

#endif
