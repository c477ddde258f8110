/* options.c: reads options as their tables describe them. Options and operands may mix. A value
 * follows as the next word, or after "=", or directly after a one-letter name. */
#include "tools/jitcu/report.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>

const Option common_options[] = {
    {"-I", "DIR", OPTION_LIST, FIELD(include_dirs), "search DIR for headers"},
    {"-D", "NAME[=VALUE]", OPTION_LIST, FIELD(defines), "define a macro"},
    {"-l", "NAME", OPTION_LIST, FIELD(libraries), "link a library to the host code"},
    {"-L", "DIR", OPTION_LIST, FIELD(library_dirs), "search DIR for libraries"},
    {"-g", NULL, OPTION_FLAG, FIELD(debug), "compile for a debugger"},
    {"--use_fast_math", NULL, OPTION_FLAG, FIELD(fast_math),
     "trade accuracy for speed, as nvcc does"},
    {"--rdc", NULL, OPTION_FLAG, FIELD(relocatable), "make relocatable device code"},
    {"--std", "c++NN", OPTION_TEXT, FIELD(standard), "the C++ standard that clang follows"},
    {"--clang-flag", "FLAG", OPTION_LIST, FIELD(clang_flags),
     "pass FLAG to clang, if that is used"},
    {"--gpu", "NAME", OPTION_TEXT, FIELD(gpu), "the GPU to model (default sm_90)"},
    {"--cpu", "NAME", OPTION_TEXT, FIELD(cpu), "the CPU to compile for, such as x86-64-v3"},
    {"--frontend", "auto|native|clang", OPTION_CHOICE, FIELD(frontend), "who compiles the source"},
    {"--engine", "auto|simd|scalar", OPTION_CHOICE, FIELD(engine), "how kernels run"},
    {"--optimize", "auto|quick|hot", OPTION_CHOICE, FIELD(optimize), "how hard to work on kernels"},
    {"--help", NULL, OPTION_FLAG, FIELD(help), "show this text"},
    {0},
};

/* Other spellings, most of them nvcc's. */
static const char *const aliases[][2] = {
    {"-h", "--help"},  {"-G", "-g"},      {"-use_fast_math", "--use_fast_math"},
    {"-std", "--std"}, {"-rdc", "--rdc"}, {"--use-fast-math", "--use_fast_math"},
};

void words_add(Arena *arena, Words *words, const char *word)
{
    VEC_PUSH(arena, *words, word);
    VEC_PUSH(arena, *words, NULL);
    words->count--;
}

void options_print(const char *heading, const Option *options)
{
    if (options)
        printf("\n%s:\n", heading);
    for (const Option *option = options; option && option->name; option++) {
        int width = printf("  %s %s", option->name, option->value ? option->value : "");
        printf("%*s%s\n", MAX(32 - width, 2), "", option->help);
    }
}

int choice_index(const Invocation *invocation, const char *option, const char *choices,
                 const char *word)
{
    const char *choice = choices;
    for (int index = 0; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (strlen(word) == length && starts_with(choice, word))
            return index;
        choice += length + (choice[length] == '|');
    }
    fail_usage(invocation, "%s takes %s, not '%s'", option, choices, word);
}

/* Returns where the number ends, or NULL if there is none. */
static const char *parse_unsigned(const char *text, unsigned *number)
{
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end;
    errno = 0;
    unsigned long value = strtoul(text, &end, 10);
    *number = value;
    return errno || value > UINT_MAX ? NULL : end;
}

static bool parse_shape(const char *text, unsigned shape[3])
{
    shape[1] = shape[2] = 1;
    for (int axis = 0; axis < 3; axis++) {
        text = parse_unsigned(text, &shape[axis]);
        if (!text || !shape[axis] || !strchr(",x", *text))
            return false;
        if (!*text++)
            return true;
    }
    return false;
}

static void store(Invocation *invocation, const Option *option, const char *value)
{
    void *field = (char *)invocation + option->field;
    const char *end;
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = true;
        break;
    case OPTION_TEXT:
        *(const char **)field = value;
        break;
    case OPTION_OUTPUT:
        *(const char **)field = report_path(invocation, option->name, value);
        break;
    case OPTION_LIST:
        words_add(&invocation->arena, field, value);
        break;
    case OPTION_CHOICE:
        *(int *)field = choice_index(invocation, option->name, option->value, value);
        break;
    case OPTION_NUMBER:
        end = parse_unsigned(value, field);
        if (!end || *end)
            fail_usage(invocation, "%s takes a whole number, not '%s'", option->name, value);
        break;
    case OPTION_SHAPE:
        if (!parse_shape(value, field))
            fail_usage(invocation, "%s takes one to three positive numbers, as in 16,16; not '%s'",
                       option->name, value);
        break;
    }
}

/* Whether the word is this name, alone or with a value attached, which it then points out. */
static bool spells(const char *word, const char *name, const Option *option, const char **value)
{
    if (!starts_with(word, name))
        return false;
    const char *rest = word + strlen(name);
    bool one_letter = strlen(name) == 2;
    *value = !*rest ? NULL : one_letter ? rest : rest + 1;
    return !*rest || (option->value && (one_letter || *rest == '='));
}

static const Option *find_option(const Option *options, const char *word, const char **value)
{
    for (const Option *option = options; option && option->name; option++) {
        if (spells(word, option->name, option, value))
            return option;
        for (size_t i = 0; i < COUNT_OF(aliases); i++)
            if (text_equal(aliases[i][1], option->name) &&
                spells(word, aliases[i][0], option, value))
                return option;
    }
    return NULL;
}

/* Returns how many words it took. */
static int parse_option(Invocation *invocation, char **words)
{
    const char *value;
    const Option *option = find_option(invocation->command->options, words[0], &value);
    if (!option)
        option = find_option(common_options, words[0], &value);
    if (!option)
        fail_usage(invocation, "unknown option '%s'%s", words[0],
                   invocation->command->main == run_program
                       ? "; the program's own arguments go after --"
                       : "");
    bool separate = option->value && !value;
    if (separate && !words[1])
        fail_usage(invocation, "%s needs a value: %s", option->name, option->value);
    store(invocation, option, separate ? words[1] : value);
    return separate ? 2 : 1;
}

static bool is_option(const char *word)
{
    char *end;
    (void)strtod(word, &end);
    return word[0] == '-' && word[1] && end == word;
}

void options_parse(Invocation *invocation, char **words)
{
    Arena *arena = &invocation->arena;
    while (*words && !text_equal(*words, "--")) {
        if (is_option(*words))
            words += parse_option(invocation, words);
        else
            words_add(arena, &invocation->operands, *words++);
    }
    for (size_t i = 1; *words && words[i]; i++)
        words_add(arena, &invocation->arguments, words[i]);
    if (invocation->standard)
        words_add(arena, &invocation->clang_flags,
                  arena_printf(arena, "-std=%s", invocation->standard));
}
