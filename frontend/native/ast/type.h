/* type.h: the dialect's types. Each exists once, so equal types are the same pointer.
 * Host and device share every size and alignment. */
#ifndef FRONTEND_NATIVE_AST_TYPE_H
#define FRONTEND_NATIVE_AST_TYPE_H

#include "frontend/native/lex/operator.h"

typedef enum TypeKind {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_SCHAR, /* from here on, the unsigned type follows each signed one */
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_LLONG,
    TYPE_ULLONG,
    TYPE_INT128,
    TYPE_UINT128,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_LDOUBLE,
    TYPE_NULLPTR,
    TYPE_AUTO,    /* to be deduced */
    TYPE_UNTYPED, /* of a braced list or an overloaded name, until its use is known */
    TYPE_POINTER,
    TYPE_REFERENCE,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_RECORD,
    TYPE_ENUM,
    TYPE_VALUE,     /* an integer as a template argument: `number` of type `base` */
    TYPE_PARAMETER, /* the template parameter whose index is `number` */
    BASIC_TYPE_COUNT = TYPE_POINTER,
} TypeKind;

enum { CONST = 1, VOLATILE = 2 };

/* The last index stands for `auto`, and for whatever depends on parameters in a way that deduction
 * cannot see through, such as the bound in T[N + 1]. */
enum { MAX_TEMPLATE_PARAMETERS = 31, OPAQUE_PARAMETER = MAX_TEMPLATE_PARAMETERS };

#define UNKNOWN_LENGTH UINT64_MAX

typedef struct Type Type;

typedef struct Types {
    Type **items;
    size_t count;
} Types;

struct Type {
    TypeKind kind;
    uint8_t qualifiers; /* an array has those of its elements */
    bool is_variadic;
    uint32_t depends; /* a bit for each template parameter that it mentions */
    uint32_t depth;
    Type *bare;                     /* without qualifiers */
    Type *base;                     /* what it points to, holds or returns */
    uint64_t number;                /* an array's length */
    Type *bound;                    /* an array's length, in a template's pattern */
    struct Variable *run_time_size; /* a variable-length array's size in bytes */
    Types parameters;
    struct Tag *tag;
    Type *pointer, *next_variant; /* types already made from this one */
};

typedef struct Member {
    Name *name; /* NULL for an anonymous struct or union, and for padding bits */
    const Token *at;
    Type *type;
    uint64_t offset; /* of a bit-field, that of the bytes that are accessed for it */
    uint32_t align;  /* before layout, what the source asks for */
    bool is_bit_field, is_packed;
    uint8_t bit_offset, bit_width, access_size;
} Member;

typedef struct Enumerator {
    Name *name;
    int64_t value;
} Enumerator;

/* A struct, union or enum. */
typedef struct Tag {
    Name *name; /* for one without, the first typedef's */
    const Token *at;
    Type *type;
    struct Tag *parent;  /* the record that it is declared in */
    struct Scope *scope; /* the names declared inside */
    unsigned local_id;   /* tells apart those without linkage; else 0 */
    bool is_complete, is_union, is_scoped, is_dim3;
    bool is_fixed;   /* an enum that names its underlying type */
    bool holds_dim3; /* so it is not all zeros by default */
    uint64_t size;
    uint32_t align;
    uint32_t nesting; /* how deep its members go */
    VEC(Member) members;
    VEC(Enumerator) enumerators;
    Type *underlying, *promoted;
    Types arguments; /* of a texture<T, dim, mode> */
} Tag;

typedef struct TypeTable {
    Arena *arena;
    Type basic[BASIC_TYPE_COUNT];
    StringMap derived;
} TypeTable;

void types_open(TypeTable *table, Arena *arena);
Type *type_qualified(TypeTable *table, Type *type, unsigned added);
Type *type_without(TypeTable *table, Type *type, unsigned removed);
Type *type_pointer(TypeTable *table, Type *base);
Type *type_reference(TypeTable *table, Type *base);
Type *type_array(TypeTable *table, Type *element, uint64_t length);
Type *type_dependent_array(TypeTable *table, Type *element, Type *bound);
Type *type_variable_array(TypeTable *table, Type *element, struct Variable *size);
Type *type_function(TypeTable *table, Type *result, Types parameters, bool is_variadic);
Type *type_value(TypeTable *table, Type *type, uint64_t value);
Type *type_parameter(TypeTable *table, unsigned index);
Type *type_new_tag(TypeTable *table, TypeKind kind, Name *name, const Token *at);
/* What an array or a function becomes as a value. Drops qualifiers. */
Type *type_decayed(TypeTable *table, Type *type);

bool type_is_signed(const Type *type);
bool type_is_complete(const Type *type);
uint64_t type_size(const Type *type);
uint32_t type_align(const Type *type);
/* An integer cut to the type's width, and extended again as its sign asks. */
Wide type_wrap(const Type *type, Wide value);
/* A basic type's letters in a mangled name. */
const char *type_code(const Type *type);
/* As it would be written in source. */
const char *type_text(Arena *arena, const Type *type);
const char *type_declaration(Arena *arena, const Type *type, const char *name);

/* layout.c: places the members as the System V ABI does. `pack` is #pragma pack's value, or 0. */
void lay_out_record(Tag *record, bool is_packed, uint32_t pack, uint32_t least_align);

static inline bool type_is_integer(const Type *type)
{
    return (type->kind >= TYPE_BOOL && type->kind <= TYPE_UINT128) || type->kind == TYPE_ENUM;
}

static inline bool type_is_real(const Type *type)
{
    return type->kind >= TYPE_FLOAT && type->kind <= TYPE_LDOUBLE;
}

static inline bool type_is_scoped_enum(const Type *type)
{
    return type->kind == TYPE_ENUM && type->tag->is_scoped;
}

static inline bool type_is_arithmetic(const Type *type)
{
    return (type_is_integer(type) && !type_is_scoped_enum(type)) || type_is_real(type);
}

static inline bool type_is_address(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_NULLPTR || type->kind == TYPE_REFERENCE;
}

static inline bool type_is_scalar(const Type *type)
{
    return type_is_integer(type) || type_is_real(type) || type_is_address(type);
}

static inline bool type_is_aggregate(const Type *type)
{
    return type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY;
}

static inline bool type_is_dim3(const Type *type)
{
    return type->kind == TYPE_RECORD && type->tag->is_dim3;
}

static inline bool type_is_texture(const Type *type)
{
    return type->kind == TYPE_RECORD && type->tag->arguments.count;
}

static inline Type *type_unreferenced(Type *type)
{
    return type->kind == TYPE_REFERENCE ? type->base : type;
}

/* What an array holds, through all its dimensions; any other type itself. */
static inline Type *type_element(Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

static inline bool type_holds_dim3(Type *type)
{
    return type_element(type)->kind == TYPE_RECORD && type_element(type)->tag->holds_dim3;
}

#endif
