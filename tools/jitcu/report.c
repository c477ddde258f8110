/* report.c: quoting sources, and writing reports to files. */
#include "tools/jitcu/report.h"

#include "support/file.h"
#include "support/text.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SOURCE = 64 << 20, JSON_STYLE = JSON_INDENT(2) | JSON_REAL_PRECISION(6) };

static void split_lines(Arena *arena, Bytes contents, Words *lines)
{
    char *text = (char *)contents.data, *end = text + contents.size;
    if (starts_with(text, "\xef\xbb\xbf"))
        text += 3;
    while (text < end) {
        words_add(arena, lines, text);
        for (; text < end && *text != '\n' && *text != '\r'; text++)
            if ((unsigned char)*text < ' ' && *text != '\t')
                *text = ' ';
        bool is_two_bytes = text[0] == '\r' && text[1] == '\n';
        *text = '\0';
        text += 1 + is_two_bytes;
    }
}

const Words *sources_lines(Sources *sources, const char *path)
{
    Words *lines = string_map_get(&sources->files, path, strlen(path));
    if (lines)
        return lines;
    Arena *arena = &sources->arena;
    lines = ARENA_NEW(arena, Words);
    string_map_put(arena, &sources->files, arena_strdup(arena, path), strlen(path), lines);
    struct stat status;
    Bytes contents;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        file_read(arena, path, LARGEST_SOURCE, &contents))
        split_lines(arena, contents, lines);
    return lines;
}

const char *sources_quote(Sources *sources, const char *path, unsigned line)
{
    const Words *lines = sources_lines(sources, path ? path : "");
    const char *text = line - 1 < lines->count ? lines->items[line - 1] : "";
    return text + strspn(text, " \t");
}

const char *with_commas(Arena *arena, uint64_t number)
{
    if (number < 1000)
        return arena_printf(arena, "%" PRIu64, number);
    return arena_printf(arena, "%s,%03" PRIu64, with_commas(arena, number / 1000), number % 1000);
}

json_t *json_text(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (value)
        return value;
    /* What is not UTF-8 is taken for Latin-1. */
    Text recoded = {0};
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c >= 0x80)
            text_add_char(&recoded, (char)(0xc0 | *c >> 6));
        text_add_char(&recoded, (char)(*c >= 0x80 ? *c & 0xbf : *c));
    }
    value = json_string(recoded.chars);
    text_free(&recoded);
    return value;
}

json_t *json_triple(const unsigned triple[3])
{
    return json_pack("[III]", (json_int_t)triple[0], (json_int_t)triple[1], (json_int_t)triple[2]);
}

void report_print_json(json_t *value)
{
    json_dumpf(value, stdout, JSON_STYLE);
    putchar('\n');
    json_decref(value);
}

bool report_write(const char *path, Bytes contents)
{
    bool written = file_write(path, contents);
    if (!written)
        fprintf(stderr, "jitcu: error: cannot write %s: %s\n", path, strerror(errno));
    return written;
}

bool report_write_json(const char *path, json_t *value)
{
    char *dump = json_dumps(value, JSON_STYLE);
    Text text = {0};
    text_printf(&text, "%s\n", dump);
    bool written = report_write(path, (Bytes){text.chars, text.length});
    text_free(&text);
    free(dump);
    json_decref(value);
    return written;
}

const char *report_path(Invocation *invocation, const char *option, const char *path)
{
    if (ends_with(path, ".cu"))
        fail_usage(invocation, "%s takes the file to write, which should not be %s", option, path);
    Arena *arena = &invocation->arena;
    if (access(access(path, F_OK) == 0 ? path : path_folder(arena, path), W_OK) != 0)
        fail("cannot write %s: %s", path, strerror(errno));
    char folder[PATH_MAX];
    bool is_relative = path[0] != '/' && getcwd(folder, sizeof folder);
    return is_relative ? arena_printf(arena, "%s/%s", folder, path) : path;
}
