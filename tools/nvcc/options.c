/* options.c: reads an nvcc command line by the table in options.def.
 * What looks like an option of gcc's goes to the host compiler, as CMake expects. */
#include "tools/nvcc/options.h"

#include "support/file.h"
#include "tools/nvcc/nvcc.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

enum { MAX_OPTIONS_FILE_BYTES = 16 << 20, MAX_OPTIONS_FILE_NESTING = 16 };

static bool parse_words(Options *options, const Words *words);

/* ---- What the options do ---- */

static void add_list(Options *options, Words *list, const char *value)
{
    Words items = split_words(options->arena, value, ",", false);
    VEC_EACH (item, items)
        VEC_PUSH(options->arena, *list, *item);
}

/* The index of `value` in a list that ends with NULL, or -1 after a complaint. */
static int choice(const char *value, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (text_equal(value, choices[i]))
            return i;
    fail("'%s' is not a value of this option; '%s' would be", value, choices[0]);
    return -1;
}
#define CHOICE(value, ...) choice(value, (const char *const[]){__VA_ARGS__, NULL})

static bool compile_relocatable(Options *options, const char *value)
{
    (void)value;
    options->action = ACTION_COMPILE;
    return options->relocatable = true;
}

static bool only_user_rules(Options *options, const char *value)
{
    (void)value;
    return options->rules.only = options->rules.user_only = true;
}

static bool also_user_rules(Options *options, const char *value)
{
    (void)value;
    return options->rules.also = options->rules.user_only = true;
}

static bool set_language(Options *options, const char *value)
{
    int index = CHOICE(value, "cu", "c", "c++");
    options->language = JITCU_LANGUAGE_CUDA + index;
    return index >= 0;
}

static bool set_frontend(Options *options, const char *value)
{
    int index = CHOICE(value, "auto", "native", "clang");
    options->frontend = MAX(index, 0);
    return index >= 0;
}

static bool set_relocatable(Options *options, const char *value)
{
    int index = CHOICE(value, "true", "false");
    options->relocatable = index == 0;
    return index >= 0;
}

static bool set_fusing(Options *options, const char *value)
{
    int index = CHOICE(value, "true", "false");
    if (index == 1)
        VEC_PUSH(options->arena, options->clang_flags, "-ffp-contract=off");
    return index >= 0;
}

static bool set_default_stream(Options *options, const char *value)
{
    int index = CHOICE(value, "per-thread", "legacy", "null");
    if (index == 0)
        VEC_PUSH(options->arena, options->defines, "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    return index >= 0;
}

/* Makefiles also pass gcc's levels, such as -Os and -Ofast. */
static bool set_level(Options *options, const char *value)
{
    options->level = isdigit((unsigned char)*value) ? MIN(strtoul(value, NULL, 10), 3) : 2;
    return true;
}

/* "native" and "all" name no number, and leave the default. */
static bool note_archs(Options *options, const char *value)
{
    for (const char *at = value; (at = strchr(at, '_')); at++) {
        unsigned long arch = strtoul(at + 1, NULL, 10);
        if (arch)
            options->arch = MAX(options->arch, MIN(MAX(arch, OLDEST_ARCH), NEWEST_ARCH));
    }
    return true;
}

/* A comma parts two definitions only if a name follows it, and not within brackets or quotes. */
static bool add_defines(Options *options, const char *value)
{
    if (strpbrk(value, "(<{\"'") ||
        (strchr(value, ',') && isdigit((unsigned char)strchr(value, ',')[1])))
        VEC_PUSH(options->arena, options->defines, value);
    else
        add_list(options, &options->defines, value);
    return true;
}

static bool add_host_flags(Options *options, const char *value)
{
    Words words = split_words(options->arena, value, " ", true);
    VEC_EACH (word, words) {
        if (starts_with(*word, "-Wl,"))
            VEC_PUSH(options->arena, options->host_flags, *word);
        else
            add_list(options, &options->host_flags, *word);
    }
    return true;
}

static bool add_linker_flags(Options *options, const char *value)
{
    Words words = split_words(options->arena, value, ", ", true);
    VEC_EACH (word, words) {
        VEC_PUSH(options->arena, options->linker_flags, "-Xlinker");
        VEC_PUSH(options->arena, options->linker_flags, *word);
    }
    return true;
}

static bool read_options_file(Options *options, const char *path)
{
    Bytes text;
    if (options->nesting == MAX_OPTIONS_FILE_NESTING)
        return fail("options files nest more than %d deep at '%s'", MAX_OPTIONS_FILE_NESTING, path);
    if (!file_read(options->arena, path, MAX_OPTIONS_FILE_BYTES, &text))
        return fail("cannot read '%s': %s", path, strerror(errno));
    Words words = split_words(options->arena, text.data, " \t\r\n", true);
    options->nesting++;
    bool parsed = parse_words(options, &words);
    options->nesting--;
    return parsed;
}

static bool read_options_files(Options *options, const char *value)
{
    Words paths = split_words(options->arena, value, ",", false);
    VEC_EACH (path, paths)
        if (!read_options_file(options, *path))
            return false;
    return true;
}

/* ---- The table ---- */

typedef enum Kind {
    KIND_SWITCH,
    KIND_VALUE,
    KIND_LIST,
    KIND_CALL,
    KIND_IGNORED,
    KIND_REFUSED
} Kind;

typedef struct Option {
    const char *short_name, *long_name;
    Kind kind;
    const char *value; /* what help calls it; NULL if the option takes none */
    const char *help;
    size_t offset, size; /* of its field */
    int constant;
    bool (*call)(Options *options, const char *value);
} Option;

#define FIELD(field) .offset = offsetof(Options, field), .size = sizeof(((Options *)0)->field)

static const Option table[] = {
#define SWITCH(s, l, field, to, help) {s, l, KIND_SWITCH, NULL, help, FIELD(field), .constant = to},
#define VALUE(s, l, value, field, help) {s, l, KIND_VALUE, value, help, FIELD(field)},
#define LIST(s, l, value, field, help) {s, l, KIND_LIST, value, help, FIELD(field)},
#define CALL(s, l, value, function, help) {s, l, KIND_CALL, value, help, .call = function},
#define IGNORED(s, l, value) {s, l, KIND_IGNORED, value, .help = NULL},
#define REFUSED(s, l, why) {s, l, KIND_REFUSED, NULL, .help = why},
#include "tools/nvcc/options.def"
};

static bool apply(Options *options, const Option *option, const char *value)
{
    void *field = (char *)options + option->offset;
    if (option->kind == KIND_SWITCH && option->size == sizeof(bool))
        *(bool *)field = option->constant;
    else if (option->kind == KIND_SWITCH)
        *(Action *)field = option->constant;
    else if (option->kind == KIND_VALUE)
        *(const char **)field = value;
    else if (option->kind == KIND_LIST)
        add_list(options, field, value);
    else if (option->kind == KIND_CALL)
        return option->call(options, value);
    else if (option->kind == KIND_REFUSED)
        return fail("-%s is not supported: %s", option->short_name, option->help);
    return true;
}

/* Whether `word` is `name`, alone or before "=VALUE". */
static bool spells(const char *word, const char *name, const Option *option, const char **value)
{
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 ||
        (word[length] && (word[length] != '=' || !option->value)))
        return false;
    *value = word[length] ? word + length + 1 : NULL;
    return true;
}

/* nvcc is stricter about the number of dashes than this. */
static const Option *find_whole(const char *word, const char **value)
{
    word += 1 + (word[1] == '-');
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if (spells(word, option->short_name, option, value) ||
            spells(word, option->long_name, option, value))
            return option;
    return NULL;
}

/* As in -O2 and -Iinclude. */
static const Option *find_attached(const char *word, const char **value)
{
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option->value && !option->short_name[1] && word[1] == option->short_name[0]) {
            *value = word + 2;
            return option;
        }
    }
    return NULL;
}

static bool belongs_to_host_compiler(const char *word)
{
    static const char *const prefixes[] = {
        "-W", "-f", "-m", "-g", "-p", "-static", "-rdynamic", "-no", "--coverage", "-ansi", "-s"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(word, prefixes[i]))
            return true;
    return false;
}

/* Parses the word at *at, and moves past its value if that is the next word. */
static bool parse_option(Options *options, const Words *words, size_t *at)
{
    const char *word = words->items[*at], *value = NULL;
    bool last = *at + 1 == words->count;
    const Option *option = find_whole(word, &value);
    /* To gcc, these take no value. */
    if (text_equal(word, "-Werror") && (last || words->items[*at + 1][0] == '-'))
        return true;
    if (text_equal(word, "-O") && (last || !isdigit((unsigned char)words->items[*at + 1][0])))
        return set_level(options, "1");
    /* The linker's flags keep their place among the inputs, as --whole-archive needs. */
    if (!option && belongs_to_host_compiler(word)) {
        Words *list = starts_with(word, "-Wl,") ? &options->inputs : &options->host_flags;
        VEC_PUSH(options->arena, *list, word);
        return true;
    }
    option = option ? option : find_attached(word, &value);
    if (!option)
        return fail("unknown option '%s'", word);
    if (option->value && !value && last)
        return fail("'%s' needs a value", word);
    return apply(options, option, option->value && !value ? words->items[++*at] : value);
}

static bool parse_words(Options *options, const Words *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (word[0] == '@' && !read_options_file(options, word + 1))
            return false;
        if (word[0] == '-' && !parse_option(options, words, &i))
            return false;
        if (word[0] && word[0] != '@' && word[0] != '-')
            VEC_PUSH(options->arena, options->inputs, word);
    }
    return true;
}

static bool parse_environment(Options *options, const char *name)
{
    const char *text = getenv(name);
    Words words = split_words(options->arena, text ? text : "", " \t", true);
    return parse_words(options, &words);
}

bool options_parse(Options *options, int argc, char **argv)
{
    Words words = {.items = (const char **)argv + 1, .count = MAX(argc - 1, 0)};
    return parse_environment(options, "NVCC_PREPEND_FLAGS") && parse_words(options, &words) &&
           parse_environment(options, "NVCC_APPEND_FLAGS");
}

void options_print_help(void)
{
    enum { HELP_COLUMN = 36 };
    puts("usage: jitcu-nvcc [OPTION]... FILE...\n"
         "Builds CUDA programs that run on the CPU, from nvcc's command line.\n");
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        if (option->kind == KIND_IGNORED || option->kind == KIND_REFUSED)
            continue;
        int width = printf("  -%s %s", option->short_name, option->value ? option->value : "");
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    }
    puts("\nnvcc's long spellings work too. Options that only tune code for a GPU are ignored.");
}
