/* log.c: turns clang's messages back into diagnostics. Both passes parse the whole file, so most
 * messages come twice; the second is dropped, with its notes. */
#include "frontend/clang/job.h"
#include "support/file.h"

#include <ctype.h>
#include <llvm/Config/llvm-config.h>

enum { MAX_LOG_BYTES = 64 << 20 };

static const struct {
    const char *label;
    Severity severity;
} labels[] = {
    {"error: ", SEVERITY_ERROR},
    {"fatal error: ", SEVERITY_ERROR},
    {"warning: ", SEVERITY_WARNING},
    {"note: ", SEVERITY_NOTE},
};

/* Cuts ":123" off the end of `text`. Returns the number, or 0 without one. */
static unsigned cut_number(char *text)
{
    char *colon = strrchr(text, ':'), *end;
    if (!colon || !isdigit((unsigned char)colon[1]))
        return 0;
    unsigned long number = strtoul(colon + 1, &end, 10);
    if (*end)
        return 0;
    *colon = '\0';
    return (unsigned)number;
}

/* Without a line, what comes before the label is clang's own name. */
static Place parse_place(Job *job, const char *start, const char *end)
{
    char *file = arena_strndup(&job->arena, start, end - start);
    unsigned column = cut_number(file), line = cut_number(file);
    return line ? (Place){.file = file, .line = line, .column = column} : NOWHERE;
}

/* Reads "[PLACE: ]LABEL: MESSAGE". */
static bool parse_line(Job *job, const char *line, Diagnostic *parsed)
{
    for (const char *place_end = line, *at = line; place_end;) {
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            if (starts_with(at, labels[i].label)) {
                *parsed = (Diagnostic){labels[i].severity, parse_place(job, line, place_end),
                                       at + strlen(labels[i].label)};
                return true;
            }
        }
        place_end = strstr(at, ": ");
        at = place_end ? place_end + 2 : NULL;
    }
    return false;
}

static bool was_said(const Diagnostics *said, const Diagnostic *item)
{
    VEC_EACH (earlier, said->list)
        if (earlier->place.line == item->place.line &&
            earlier->place.column == item->place.column && earlier->severity == item->severity &&
            (!earlier->place.file || text_equal(earlier->place.file, item->place.file)))
            return true;
    return false;
}

void read_log(Job *job, const Pass *pass, Diagnostics *said)
{
    Bytes log;
    if (!file_read(&job->arena, pass->log, MAX_LOG_BYTES, &log))
        return;
    bool dropping = false;
    for (char *rest = (char *)log.data, *line; (line = strsep(&rest, "\n"));) {
        Diagnostic item;
        if (!parse_line(job, line, &item))
            continue;
        bool uses_clock = strstr(item.message, "date or time macro");
        job->output->uncacheable |= uses_clock;
        if (item.severity != SEVERITY_NOTE)
            dropping = uses_clock || was_said(said, &item);
        if (dropping)
            continue;
        item.place.source_line = source_line(job, item.place);
        diag_add(said, item.severity, item.place, "%s", item.message);
        if (LLVM_VERSION_MAJOR < 22 &&
            starts_with(item.message, "reference to __global__ function"))
            diag_note(said, NOWHERE, "launches from device code need a jitcu built with LLVM 22");
    }
}
