/* error.h: makes the errors that the API returns. None of these can fail: without memory they give
 * an error that says so. */
#ifndef RUNTIME_ERROR_H
#define RUNTIME_ERROR_H

#include "jitcu.h"
#include "support/diag.h"

jitcu_error *error_new(jitcu_code code, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Takes the diagnostics over, and leaves `diag` empty. */
jitcu_error *error_from_diagnostics(jitcu_code code, Diagnostics *diag);
jitcu_error *error_out_of_memory(void);

/* Returns the call's error, if it gives one. */
#define TRY(call)                      \
    do {                               \
        jitcu_error *failed_ = (call); \
        if (failed_)                   \
            return failed_;            \
    } while (0)

/* The boundary that no panic crosses: returns what body(argument) returns, or the panic. */
jitcu_error *error_protect(jitcu_error *(*body)(void *), void *argument);

/* The public form of each diagnostic, pointing into `diag` and living in its arena. */
const jitcu_diagnostic *diagnostics_publish(Diagnostics *diag);

#endif
