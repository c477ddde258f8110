/* error.c: errors as owned values. */
#include "runtime/error.h"

#include "support/common.h"
#include "support/panic.h"

#include <stdio.h>

_Static_assert((int)JITCU_SEVERITY_REMARK == (int)SEVERITY_REMARK, "severities must correspond");

struct jitcu_error {
    jitcu_code code;
    char *message;
    Diagnostics diag;
    const jitcu_diagnostic *published;
};

static const jitcu_error out_of_memory = {.code = JITCU_ERROR_MEMORY, .message = "out of memory"};

jitcu_error *error_out_of_memory(void)
{
    return (jitcu_error *)&out_of_memory;
}

jitcu_error *error_new(jitcu_code code, const char *format, ...)
{
    jitcu_error *error = calloc(1, sizeof *error);
    if (!error)
        return error_out_of_memory();
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&error->message, format, arguments);
    va_end(arguments);
    if (length < 0) {
        free(error);
        return error_out_of_memory();
    }
    error->code = code;
    return error;
}

const jitcu_diagnostic *diagnostics_publish(Diagnostics *diag)
{
    jitcu_diagnostic *published = ARENA_ARRAY(&diag->arena, jitcu_diagnostic, diag->list.count);
    for (size_t i = 0; i < diag->list.count; i++) {
        const Diagnostic *item = &diag->list.items[i];
        published[i] = (jitcu_diagnostic){(jitcu_severity)item->severity, item->place.file,
                                          item->place.line, item->place.column, item->message};
    }
    return published;
}

static void describe(void *argument)
{
    jitcu_error *error = argument;
    error->published = diagnostics_publish(&error->diag);
    Text text = {0};
    diag_render(&error->diag, &text);
    if (text.length)
        text.chars[text.length - 1] = '\0';
    error->message = text_take(&text);
}

jitcu_error *error_from_diagnostics(jitcu_code code, Diagnostics *diag)
{
    jitcu_error *error = malloc(sizeof *error);
    if (!error) {
        diag_free(diag);
        return error_out_of_memory();
    }
    *error = (jitcu_error){.code = code, .diag = *diag};
    *diag = (Diagnostics){0};
    Panic caught;
    if (panic_protect(describe, error, &caught))
        return error;
    jitcu_error_free(error);
    return error_out_of_memory();
}

typedef struct Attempt {
    jitcu_error *(*body)(void *);
    void *argument;
    jitcu_error *error;
} Attempt;

static void make_attempt(void *argument)
{
    Attempt *attempt = argument;
    attempt->error = attempt->body(attempt->argument);
}

jitcu_error *error_protect(jitcu_error *(*body)(void *), void *argument)
{
    Attempt attempt = {body, argument, NULL};
    Panic caught;
    if (panic_protect(make_attempt, &attempt, &caught))
        return attempt.error;
    if (text_equal(caught.message, out_of_memory.message))
        return error_out_of_memory();
    return error_new(JITCU_ERROR_INTERNAL, "internal error: %s", caught.message);
}

jitcu_code jitcu_error_code(const jitcu_error *error)
{
    return error ? error->code : JITCU_OK;
}

const char *jitcu_error_message(const jitcu_error *error)
{
    return error ? error->message : "no error";
}

const jitcu_diagnostic *jitcu_error_diagnostic(const jitcu_error *error, size_t index)
{
    return error && index < error->diag.list.count ? &error->published[index] : NULL;
}

void jitcu_error_free(jitcu_error *error)
{
    if (!error || error == &out_of_memory)
        return;
    diag_free(&error->diag);
    free(error->message);
    free(error);
}
