/* native.h: the frontend that is ours. It compiles C and the light C++ of docs/dialect.md, in
 * process. Whatever it accepts means what nvcc means by it; anything else is an error. */
#ifndef FRONTEND_NATIVE_NATIVE_H
#define FRONTEND_NATIVE_NATIVE_H

#include "frontend/frontend.h"

/* As frontend_compile. Dependencies and `past_limit` are filled in after a failure too. */
bool native_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag);

#endif
