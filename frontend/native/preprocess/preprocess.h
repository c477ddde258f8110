/* preprocess.h: turns a unit's files into the one array of tokens that the parser reads. */
#ifndef FRONTEND_NATIVE_PREPROCESS_PREPROCESS_H
#define FRONTEND_NATIVE_PREPROCESS_PREPROCESS_H

#include "frontend/native/lex/token.h"

typedef struct Preprocessed {
    Tokens tokens;   /* the last is TOKEN_END */
    bool tests_arch; /* the text asked for __CUDA_ARCH__, so each side needs a pass of its own */
} Preprocessed;

/* __CUDA_ARCH__ is defined only `for_device`. */
void preprocess(Unit *unit, bool for_device, Preprocessed *result);

#endif
