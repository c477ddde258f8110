/* report.h: what the reports of `profile`, `check` and `occupancy` share. */
#ifndef TOOLS_JITCU_REPORT_H
#define TOOLS_JITCU_REPORT_H

#include "support/map.h"
#include "tools/jitcu/command.h"

#include <jansson.h>

/* Source files, each read once. A zeroed one is ready. */
typedef struct Sources {
    Arena arena;
    StringMap files;
} Sources;

/* A file's lines, without their ends and with control characters blanked; none if it is gone. */
const Words *sources_lines(Sources *sources, const char *path);
/* One line without its indentation, or "". */
const char *sources_quote(Sources *sources, const char *path, unsigned line);

/* "1,234,567" */
const char *with_commas(Arena *arena, uint64_t number);

/* Text of any encoding, or NULL, as a JSON value. */
json_t *json_text(const char *text);
json_t *json_triple(const unsigned triple[3]);

/* To stdout. Takes the value over. */
void report_print_json(json_t *value);
/* These say what went wrong, and return false. The second takes the value over. */
bool report_write(const char *path, Bytes contents);
bool report_write_json(const char *path, json_t *value);

/* Exits unless a report could be written there, so that a long run is not made in vain.
 * The result stays right if the program changes its folder. */
const char *report_path(Invocation *invocation, const char *option, const char *path);

#endif
