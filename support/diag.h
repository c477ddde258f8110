/* diag.h: the errors, warnings and notes of one job, kept as data until someone prints them.
 * A zeroed Diagnostics is empty. It copies all that it is given. */
#ifndef SUPPORT_DIAG_H
#define SUPPORT_DIAG_H

#include "support/text.h"
#include "support/vec.h"

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_REMARK } Severity;

/* Whatever is unknown is zero. Lines and columns count from 1, columns in bytes. */
typedef struct Place {
    const char *file;
    unsigned line, column;
    const char *source_line; /* the line's text, up to a newline or a zero, for the caret */
} Place;

#define NOWHERE ((Place){0})

typedef struct Diagnostic {
    Severity severity;
    Place place;
    const char *message;
} Diagnostic;

typedef struct Diagnostics {
    Arena arena;
    VEC(Diagnostic) list;
    size_t errors;
} Diagnostics;

void diag_add(Diagnostics *diag, Severity severity, Place place, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void diag_vadd(Diagnostics *diag, Severity severity, Place place, const char *format,
               va_list arguments);
#define diag_error(diag, ...) diag_add(diag, SEVERITY_ERROR, __VA_ARGS__)
#define diag_warning(diag, ...) diag_add(diag, SEVERITY_WARNING, __VA_ARGS__)
#define diag_note(diag, ...) diag_add(diag, SEVERITY_NOTE, __VA_ARGS__)
#define diag_remark(diag, ...) diag_add(diag, SEVERITY_REMARK, __VA_ARGS__)

void diag_append(Diagnostics *diag, const Diagnostics *more);
/* Writes each as "file:line:col: error: message", then its line and a caret. */
void diag_render(const Diagnostics *diag, Text *out);
void diag_free(Diagnostics *diag);

#endif
