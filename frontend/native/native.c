/* native.c: the native frontend's entry point. */
#include "frontend/native/native.h"

bool native_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag)
{
    (void)output;
    diag_error(diag, (Place){.file = input->path}, "the native frontend cannot compile this file");
    return false;
}
