/* argument.c: parses numbers and loads arrays, each against the type of its parameter. */
#include "tools/jitcu/launch/argument.h"

#include "support/file.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3))) static _Noreturn void reject(const Argument *argument,
                                                                   const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    const char *why = arena_vprintf(argument->arena, format, rest);
    va_end(rest);
    fail("argument %zu, '%s', does not fit the parameter of type %s: %s\n  in %s",
         argument->index + 1, argument->word, argument->param->type, why,
         jitcu_kernel_describe(argument->kernel)->signature);
}

/* ---- Numbers ---- */

/* Each of these writes one element, and returns where its text ends, or NULL if it is none. */

static const char *parse_real(const char *text, size_t size, void *out)
{
    char *end;
    if (size == sizeof(double)) {
        *(double *)out = strtod(text, &end);
    } else if (size == sizeof(float)) {
        *(float *)out = strtof(text, &end);
    } else {
        *(_Float16 *)out = (_Float16)strtod(text, &end);
    }
    return end == text ? NULL : end + (*end == 'f');
}

static const char *parse_integer(const char *text, size_t size, bool is_signed, void *out)
{
    bool negative = *text == '-';
    const char *digits = text + (negative || *text == '+');
    if (!isdigit((unsigned char)*digits))
        return NULL;
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, starts_with(digits, "0x") ? 16 : 10);
    uint64_t most = UINT64_MAX >> (64 - 8 * size + is_signed);
    uint64_t limit = !negative ? most : is_signed ? most + 1 : 0;
    uint64_t bits = negative ? -magnitude : magnitude;
    memcpy(out, &bits, size);
    return errno || magnitude > limit ? NULL : end;
}

static const char *parse_bool(const char *text, bool *out)
{
    static const char *const spellings[] = {"0", "1", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        *out = i % 2;
        if (starts_with(text, spellings[i]))
            return text + strlen(spellings[i]);
    }
    return NULL;
}

static const char *parse_element(const jitcu_param *param, const char *text, void *out)
{
    if (param->element_kind == JITCU_TYPE_FLOAT)
        return parse_real(text, param->element_size, out);
    if (param->element_kind == JITCU_TYPE_BOOL)
        return parse_bool(text, out);
    return parse_integer(text, param->element_size, param->element_kind == JITCU_TYPE_SIGNED, out);
}

/* One number, or for a vector such as float3 one for each component, between commas. */
static void prepare_numbers(Argument *argument)
{
    const jitcu_param *param = argument->param;
    if (!param->element_size)
        reject(argument, "give a struct's %zu bytes in a .npy file", param->size);
    size_t count = param->size / param->element_size;
    const char *text = argument->word;
    for (size_t i = 0; i < count; i++, text++) {
        text = parse_element(param, text, (char *)argument->value + i * param->element_size);
        if (text && *text == (i + 1 < count ? ',' : '\0'))
            continue;
        if (count > 1)
            reject(argument, "it takes %zu numbers, between commas", count);
        reject(argument, "it takes a number that this type can hold");
    }
}

/* ---- Arrays ---- */

/* Zeroed if the parameter does not say. */
static NpyType element_type(const jitcu_param *param)
{
    static const char kinds[] = {[JITCU_TYPE_BOOL] = 'b',
                                 [JITCU_TYPE_SIGNED] = 'i',
                                 [JITCU_TYPE_UNSIGNED] = 'u',
                                 [JITCU_TYPE_FLOAT] = 'f'};
    return (NpyType){kinds[param->element_kind], param->element_size};
}

static void check_type(const Argument *argument)
{
    NpyType wanted = element_type(argument->param), given = argument->array.type;
    if (given.kind == 'c')
        given = (NpyType){'f', given.size / 2};
    if (wanted.size && (wanted.kind != given.kind || wanted.size != given.size))
        reject(argument, "the array holds %s, not %s", npy_type_name(argument->array.type),
               npy_type_name(wanted));
}

static void read_array(Argument *argument)
{
    Bytes file;
    const char *problem = file_read(argument->arena, argument->path, SIZE_MAX / 2, &file)
                              ? npy_parse(file, &argument->array)
                              : strerror(errno);
    if (problem)
        fail("cannot read '%s': %s", argument->path, problem);
}

static bool parse_shape(const char *text, NpyArray *array)
{
    while (array->rank < NPY_MAX_RANK && isdigit((unsigned char)*text)) {
        char *end;
        array->shape[array->rank++] = strtoull(text, &end, 10);
        if (*end != 'x' && *end != ',')
            return !*end;
        text = end + 1;
    }
    return false;
}

/* Cuts the last field off "PATH:FIELD", or returns NULL. */
static const char *cut_field(char *text)
{
    char *colon = strrchr(text, ':');
    if (!colon)
        return NULL;
    *colon = '\0';
    return colon + 1;
}

/* PATH:SHAPE[:TYPE] */
static void describe_output(Argument *argument)
{
    NpyArray *array = &argument->array;
    char *path = arena_strdup(argument->arena, argument->path);
    const char *field = cut_field(path);
    array->type = field ? npy_type_named(field) : (NpyType){0};
    if (array->type.size)
        field = cut_field(path);
    else
        array->type = element_type(argument->param);
    if (!field || !parse_shape(field, array))
        reject(argument, "an output needs a shape, as in out:y.npy:64x32");
    if (!array->type.size)
        reject(argument, "name its element type too, as in out:y.npy:64x32:float32");
    if (!npy_measure(array))
        reject(argument, "it is too large");
    argument->path = path;
}

static void parse_direction(Argument *argument)
{
    static const struct {
        const char *prefix;
        bool is_read, is_saved;
    } directions[] = {
        {"inout:", true, true}, {"out:", false, true}, {"in:", true, false}, {"", true, false}};
    size_t i = 0;
    while (!starts_with(argument->word, directions[i].prefix))
        i++;
    argument->path = argument->word + strlen(directions[i].prefix);
    argument->is_read = directions[i].is_read;
    argument->is_saved = directions[i].is_saved;
}

static void prepare_array(Argument *argument)
{
    parse_direction(argument);
    if (argument->path == argument->word && !ends_with(argument->word, ".npy"))
        reject(argument, "it takes a .npy array, or null");
    if (argument->is_saved && argument->param->is_const)
        reject(argument, "the kernel cannot write to it");
    if (argument->is_read)
        read_array(argument);
    else
        describe_output(argument);
    check_type(argument);

    jitcu_context *context = argument->context;
    Bytes data = argument->array.data;
    require(jitcu_alloc(context, JITCU_MEMORY_DEVICE, data.size, &argument->memory));
    require(argument->is_read ? jitcu_copy(context, argument->memory, data.data, data.size)
                              : jitcu_fill(context, argument->memory, 0, data.size));
    argument->value = &argument->memory;
}

static void prepare_struct(Argument *argument)
{
    argument->path = argument->word;
    read_array(argument);
    check_type(argument);
    Bytes data = argument->array.data;
    if (data.size != argument->param->size)
        reject(argument, "it takes %zu bytes, not %zu", argument->param->size, data.size);
    memcpy(argument->value, data.data, data.size);
}

void argument_prepare(Argument *argument)
{
    argument->param = jitcu_kernel_param(argument->kernel, argument->index);
    argument->value = arena_alloc(argument->arena, argument->param->size);
    if (!argument->param->is_pointer && ends_with(argument->word, ".npy"))
        prepare_struct(argument);
    else if (!argument->param->is_pointer)
        prepare_numbers(argument);
    else if (!text_equal(argument->word, "null"))
        prepare_array(argument);
}

static void save(const Argument *argument)
{
    Text header = {0};
    npy_format_header(&argument->array, &header);
    size_t size = argument->array.data.size;
    FILE *file = fopen(argument->path, "wb");
    if (!file || fwrite(header.chars, header.length, 1, file) != 1 ||
        (size && fwrite(argument->memory, size, 1, file) != 1) || fclose(file) != 0)
        fail("cannot write '%s': %s", argument->path, strerror(errno));
    text_free(&header);
}

void argument_finish(const Argument *argument)
{
    Bytes before = argument->array.data;
    bool unmarked = argument->path == argument->word;
    if (argument->is_saved)
        save(argument);
    else if (unmarked && argument->memory &&
             memcmp(argument->memory, before.data, before.size) != 0)
        fprintf(stderr, "jitcu: note: the kernel changed '%s'; give it as inout:%s to save that\n",
                argument->path, argument->path);
}
