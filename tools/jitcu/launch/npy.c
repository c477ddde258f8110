/* npy.c: a file is the magic, a version, the length of a header, the header, and the data.
 * The header is a Python literal: {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), } */
#include "tools/jitcu/launch/npy.h"

#include <ctype.h>

#define MAGIC "\x93NUMPY"

enum { MAGIC_SIZE = 6, VERSION_SIZE = 2, DATA_ALIGNMENT = 64 };

static const char malformed[] = "its header is malformed";

static const struct {
    const char *name;
    NpyType type;
} types[] = {
    {"bool", {'b', 1}},      {"int8", {'i', 1}},        {"int16", {'i', 2}},
    {"int32", {'i', 4}},     {"int64", {'i', 8}},       {"uint8", {'u', 1}},
    {"uint16", {'u', 2}},    {"uint32", {'u', 4}},      {"uint64", {'u', 8}},
    {"float16", {'f', 2}},   {"float32", {'f', 4}},     {"float64", {'f', 8}},
    {"complex64", {'c', 8}}, {"complex128", {'c', 16}},
};

const char *npy_type_name(NpyType type)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type.kind == type.kind && types[i].type.size == type.size)
            return types[i].name;
    return NULL;
}

NpyType npy_type_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_equal(types[i].name, name))
            return types[i].type;
    return (NpyType){0};
}

bool npy_measure(NpyArray *array)
{
    size_t size = array->type.size;
    for (size_t i = 0; i < array->rank; i++)
        if (__builtin_mul_overflow(size, array->shape[i], &size))
            return false;
    array->data.size = size;
    return true;
}

/* ---- Reading ---- */

typedef struct Reader {
    const char *at, *end;
} Reader;

static void skip_spaces(Reader *reader)
{
    while (reader->at < reader->end && isspace((unsigned char)*reader->at))
        reader->at++;
}

static bool accept(Reader *reader, const char *token)
{
    skip_spaces(reader);
    size_t length = strlen(token);
    if ((size_t)(reader->end - reader->at) < length || memcmp(reader->at, token, length) != 0)
        return false;
    reader->at += length;
    return true;
}

static bool accept_quote(Reader *reader)
{
    return accept(reader, "'") || accept(reader, "\"");
}

static bool accept_number(Reader *reader, size_t *number)
{
    skip_spaces(reader);
    const char *start = reader->at;
    for (*number = 0; reader->at < reader->end && isdigit((unsigned char)*reader->at); reader->at++)
        if (__builtin_mul_overflow(*number, 10, number) ||
            __builtin_add_overflow(*number, *reader->at - '0', number))
            return false;
    return reader->at > start;
}

static bool accept_key(Reader *reader, const char *key)
{
    Reader ahead = *reader;
    if (!accept_quote(&ahead) || !accept(&ahead, key) || !accept_quote(&ahead) ||
        !accept(&ahead, ":"))
        return false;
    *reader = ahead;
    return true;
}

static const char *read_type(Reader *reader, NpyType *type)
{
    if (accept(reader, "["))
        return "it holds records; save array.view(numpy.uint8) instead";
    if (!accept_quote(reader))
        return malformed;
    if (accept(reader, ">"))
        return "it is big-endian; save it in this machine's byte order";
    if (!(accept(reader, "<") || accept(reader, "|") || accept(reader, "=")) ||
        reader->at == reader->end)
        return malformed;
    type->kind = *reader->at++;
    if (!accept_number(reader, &type->size) || !accept_quote(reader) || !npy_type_name(*type))
        return "its elements are not numbers that CUDA has";
    return NULL;
}

static const char *read_shape(Reader *reader, NpyArray *array)
{
    if (!accept(reader, "("))
        return malformed;
    for (array->rank = 0; !accept(reader, ")"); array->rank++) {
        if (array->rank == NPY_MAX_RANK)
            return "it has too many dimensions";
        if (!accept_number(reader, &array->shape[array->rank]))
            return malformed;
        accept(reader, "L"); /* as Python 2 wrote it */
        accept(reader, ",");
    }
    return NULL;
}

static const char *read_order(Reader *reader)
{
    if (accept(reader, "True"))
        return "it is in Fortran order; save numpy.ascontiguousarray(array) instead";
    return accept(reader, "False") ? NULL : malformed;
}

static const char *read_header(Reader reader, NpyArray *array)
{
    bool has_shape = false;
    const char *problem = accept(&reader, "{") ? NULL : malformed;
    while (!problem && !accept(&reader, "}")) {
        if (accept_key(&reader, "descr")) {
            problem = read_type(&reader, &array->type);
        } else if (accept_key(&reader, "fortran_order")) {
            problem = read_order(&reader);
        } else {
            has_shape = accept_key(&reader, "shape");
            problem = has_shape ? read_shape(&reader, array) : malformed;
        }
        accept(&reader, ",");
    }
    return problem ? problem : has_shape && array->type.size ? NULL : malformed;
}

const char *npy_parse(Bytes file, NpyArray *array)
{
    const char *bytes = file.data;
    *array = (NpyArray){0};
    if (file.size < MAGIC_SIZE + VERSION_SIZE || memcmp(bytes, MAGIC, MAGIC_SIZE) != 0)
        return "it is not a .npy file";
    char version = bytes[MAGIC_SIZE];
    if (version < 1 || version > 3)
        return "its version of the .npy format is unknown";

    size_t length_size = version == 1 ? 2 : 4, start = MAGIC_SIZE + VERSION_SIZE + length_size;
    size_t length = 0;
    if (file.size >= start)
        memcpy(&length, bytes + start - length_size, length_size);
    if (file.size < start + length)
        return "it is cut short";
    const char *problem = read_header((Reader){bytes + start, bytes + start + length}, array);
    if (problem)
        return problem;
    array->data.data = bytes + start + length;
    bool whole = npy_measure(array) && array->data.size <= file.size - start - length;
    return whole ? NULL : "it is cut short";
}

/* ---- Writing ---- */

void npy_format_header(const NpyArray *array, Text *out)
{
    Text header = {0};
    text_printf(&header, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (",
                array->type.size == 1 ? '|' : '<', array->type.kind, array->type.size);
    for (size_t i = 0; i < array->rank; i++)
        text_printf(&header, "%s%zu", i ? ", " : "", array->shape[i]);
    text_add(&header, array->rank == 1 ? ",), }" : "), }");

    size_t start = MAGIC_SIZE + VERSION_SIZE + sizeof(uint16_t);
    uint16_t length = round_up(start + header.length + 1, DATA_ALIGNMENT) - start;
    text_add_bytes(out, MAGIC "\1\0", MAGIC_SIZE + VERSION_SIZE);
    text_add_bytes(out, &length, sizeof length);
    text_printf(out, "%-*s\n", length - 1, header.chars);
    text_free(&header);
}
