/* rules.c: tells make which files an object was compiled from, for -M and its relatives. */
#include "support/file.h"
#include "support/text.h"
#include "tools/nvcc/nvcc.h"

static void add_escaped(Text *text, const char *path)
{
    for (; *path; path++) {
        if (strchr(" #$", *path))
            text_add_char(text, *path == '$' ? '$' : '\\');
        text_add_char(text, *path);
    }
}

static bool is_system_header(Driver *driver, const char *path)
{
    VEC_EACH (folder, driver->options.system_folders)
        if (starts_with(path, *folder))
            return true;
    return starts_with(path, jitcu_cuda_include_dir(driver->context)) ||
           starts_with(path, "/usr/include/") || starts_with(path, "/usr/lib/") ||
           starts_with(path, "/usr/bin/../lib/");
}

static Words listed_headers(Driver *driver, const jitcu_unit *unit, const char *source)
{
    Words headers = {0};
    const char *path;
    for (size_t i = 0; (path = jitcu_unit_dependency(unit, i)); i++)
        if (!text_equal(path, source) &&
            !(driver->options.rules.user_only && is_system_header(driver, path)))
            VEC_PUSH(driver->arena, headers, starts_with(path, "./") ? path + 2 : path);
    return headers;
}

bool write_rules(Driver *driver, const jitcu_unit *unit, const char *source, const char *object)
{
    const Rules *rules = &driver->options.rules;
    if (!rules->only && !rules->also)
        return true;
    const char *target = object && !starts_with(object, driver->scratch)
                             ? object
                             : default_output(driver, source, ".o");
    Text text = {0};
    if (rules->target)
        text_add(&text, rules->target);
    else
        add_escaped(&text, target);
    text_add(&text, ": ");
    add_escaped(&text, source);
    Words headers = listed_headers(driver, unit, source);
    VEC_EACH (header, headers) {
        text_add(&text, " \\\n  ");
        add_escaped(&text, *header);
    }
    text_add(&text, "\n");
    for (size_t i = 0; rules->phony_headers && i < headers.count; i++) {
        add_escaped(&text, headers.items[i]);
        text_add(&text, ":\n");
    }

    const char *usual =
        rules->only ? driver->options.output : with_extension(driver->arena, target, ".d");
    bool written =
        write_output(rules->file ? rules->file : usual, (Bytes){text.chars, text.length});
    text_free(&text);
    return written;
}
