/* initializer.c: turns an initializer, however it is braced, into a flat list of stores. */
#include "frontend/native/sema/sema.h"

typedef struct Filler {
    Sema *sema;
    Initializer *out;
} Filler;

/* The items of one pair of braces that are still to be placed. */
typedef struct Cursor {
    Expr **next, **end;
} Cursor;

typedef struct Slot {
    Type *type;
    uint64_t offset;
    const Member *bit_field;
} Slot;

static uint64_t fill(Filler *f, Slot slot, Expr *initial);

static void store(Filler *f, Slot slot, Expr *value)
{
    if (slot.offset > LIMIT_INITIALIZER_BYTES)
        unit_past_limit(f->sema->unit, value->at->where, "bytes to initialize",
                        LIMIT_INITIALIZER_BYTES);
    VEC_PUSH(f->sema->arena, f->out->stores, (Store){slot.offset, slot.bit_field, value});
}

static Slot part_of(Slot whole, uint64_t index)
{
    if (whole.type->kind == TYPE_ARRAY)
        return (Slot){whole.type->base, whole.offset + index * type_size(whole.type->base), NULL};
    const Member *member = &whole.type->tag->members.items[index];
    return (Slot){member->type, whole.offset + member->offset,
                  member->is_bit_field ? member : NULL};
}

static uint64_t part_count(const Type *type)
{
    return type->kind == TYPE_ARRAY ? type->number : type->tag->members.count;
}

/* dim3's constructor makes each extent 1. */
static void fill_defaults(Filler *f, Slot slot, Expr *one)
{
    if (f->out->stores.count > LIMIT_CHAIN)
        sema_refuse(f->sema, one->at, "so large an array of dim3");
    for (uint64_t i = 0;
         type_holds_dim3(slot.type) && type_size(slot.type) && i < part_count(slot.type); i++) {
        if (type_is_dim3(slot.type))
            store(f, part_of(slot, i), one);
        else
            fill_defaults(f, part_of(slot, i), one);
    }
}

static bool is_string_for(const Type *type, const Expr *initial)
{
    return initial->kind == EXPR_STRING && type->kind == TYPE_ARRAY &&
           type->base->kind >= TYPE_CHAR && type->base->kind <= TYPE_UCHAR;
}

static uint64_t fill_string(Filler *f, Slot slot, Expr *string)
{
    uint64_t size = string->string.size;
    if (size > slot.type->number)
        sema_fail(f->sema, string->at, "this string is too long for '%s'",
                  spelled(f->sema, slot.type));
    string->type = type_array(f->sema->types, string->type->base, MIN(size + 1, slot.type->number));
    store(f, slot, string);
    return size + 1;
}

/* Whether an item initializes all of an object, not just its first scalar. */
static bool fills_whole(Filler *f, Type *type, Expr *item)
{
    if (item->kind == EXPR_BRACES || !type_is_aggregate(type) || is_string_for(type, item))
        return true;
    return type->kind == TYPE_RECORD && match_conversion(f->sema, item, type).rank != RANK_NONE;
}

/* The index that a designator names. Replaces the item by the value for that part. */
static uint64_t designate(Filler *f, const Type *type, Expr **item)
{
    Expr *designated = *item;
    *item = designated->left;
    if (designated->right) {
        Wide index = integer_constant(f->sema, designated->right, "a designator");
        if (type->kind != TYPE_ARRAY || index >= MIN(type->number, LIMIT_INITIALIZER_BYTES))
            sema_fail(f->sema, designated->at, "'%s' has no such element", spelled(f->sema, type));
        return index;
    }
    const Member *member =
        type->kind == TYPE_RECORD ? find_member(type->tag, designated->at->name) : NULL;
    if (!member)
        sema_fail(f->sema, designated->at, "'%s' has no member '%s'", spelled(f->sema, type),
                  designated->at->name->text);
    if (!member->name)
        *item = build_braces(f->sema, EXPRS(designated), designated->at);
    return member - type->tag->members.items;
}

/* Fills an aggregate from the cursor, which is its own if `braced`. Returns the parts in use. */
static uint64_t fill_parts(Filler *f, Slot whole, Cursor *cursor, bool braced)
{
    uint64_t count = part_count(whole.type), used = 0;
    bool is_union = whole.type->kind == TYPE_RECORD && whole.type->tag->is_union;
    for (uint64_t index = 0; cursor->next < cursor->end; index = is_union ? count : index + 1) {
        if ((*cursor->next)->kind == EXPR_DESIGNATED && !braced)
            break;
        if ((*cursor->next)->kind == EXPR_DESIGNATED)
            index = designate(f, whole.type, cursor->next);
        while (index < count && part_of(whole, index).bit_field &&
               !part_of(whole, index).bit_field->name)
            index++;
        if (index >= count)
            break;
        Slot part = part_of(whole, index);
        if (!type_is_complete(part.type))
            sema_refuse(f->sema, (*cursor->next)->at, "initializing a flexible array member");
        Expr **before = cursor->next;
        if (fills_whole(f, part.type, *cursor->next))
            fill(f, part, *cursor->next++);
        else
            fill_parts(f, part, cursor, false);
        if (cursor->next == before)
            sema_fail(f->sema, (*before)->at, "an empty aggregate needs braces of its own");
        used = MAX(used, index + 1);
    }
    return used;
}

/* Returns an array's length, as far as the initializer tells it. */
static uint64_t fill(Filler *f, Slot slot, Expr *initial)
{
    if (is_string_for(slot.type, initial))
        return fill_string(f, slot, initial);
    if (initial->kind != EXPR_BRACES || !type_is_aggregate(slot.type)) {
        if (slot.type->kind == TYPE_ARRAY)
            sema_fail(f->sema, initial->at, "an array's initializer needs braces");
        store(f, slot, convert(f->sema, initial, slot.type));
        return 0;
    }
    Exprs items = initial->arguments;
    if (!items.count)
        return 0;
    if (items.count == 1 && items.items[0]->type->kind == TYPE_RECORD &&
        fills_whole(f, slot.type, items.items[0]))
        return fill(f, slot, items.items[0]);
    if (items.count == 1 && is_string_for(slot.type, items.items[0]))
        return fill_string(f, slot, items.items[0]);
    Cursor cursor = {items.items, items.items + items.count};
    uint64_t used = fill_parts(f, slot, &cursor, true);
    if (cursor.next != cursor.end)
        sema_fail(f->sema, (*cursor.next)->at, "too many initializers for '%s'",
                  spelled(f->sema, slot.type));
    return used;
}

static bool is_stored(const Initializer *initializer, uint64_t offset)
{
    VEC_EACH (item, initializer->stores)
        if (offset - item->offset < type_size(item->value->type))
            return true;
    return false;
}

static void add_missing_defaults(Filler *f, Type *type, const Token *at)
{
    Initializer given = *f->out, defaults = {0};
    fill_defaults(&(Filler){f->sema, &defaults}, (Slot){.type = type},
                  build_integer(f->sema, basic(f->sema, TYPE_UINT), 1, at));
    VEC_EACH (item, defaults.stores)
        if (!is_stored(&given, item->offset))
            VEC_PUSH(f->sema->arena, f->out->stores, *item);
}

/* `{}`, `{0}`, `{{0.0f}}` and the like. */
static bool is_list_of_zeros(Sema *sema, const Expr *list)
{
    if (list->kind != EXPR_BRACES || list->arguments.count > 1)
        return false;
    if (!list->arguments.count || is_list_of_zeros(sema, list->arguments.items[0]))
        return true;
    const Expr *item = list->arguments.items[0];
    Constant value = {0};
    return type_is_arithmetic(item->type) && constant_evaluate(sema->unit, item, &value) &&
           !value.integer && !value.real;
}

/* A variable-length array is cleared where it is allocated, if it has any initializer. */
static Initializer *clear_variable_array(Sema *sema, Type *type, Expr *initial, const Token *at)
{
    if (!initial || type_holds_dim3(type) || type->qualifiers || !is_list_of_zeros(sema, initial))
        sema_refuse(sema, at, "initializing a variable-length array with anything but zeros");
    return ARENA_NEW(sema->arena, Initializer);
}

Initializer *build_initializer(Sema *sema, Type **type, Expr *initial, const Token *at)
{
    if (!initial && !type_holds_dim3(*type))
        return NULL;
    bool is_open = (*type)->kind == TYPE_ARRAY && (*type)->number == UNKNOWN_LENGTH;
    require_complete(sema, is_open && initial ? (*type)->base : *type, at);
    if ((*type)->run_time_size)
        return clear_variable_array(sema, *type, initial, at);

    Filler f = {sema, ARENA_NEW(sema->arena, Initializer)};
    bool by_parts = !initial || initial->kind == EXPR_BRACES || (*type)->kind == TYPE_ARRAY;
    f.out->clears = initial && by_parts && type_is_aggregate(*type) && !type_is_dim3(*type);
    uint64_t length = initial ? fill(&f, (Slot){.type = *type}, initial) : 0;
    if (is_open)
        *type = type_array(sema->types, (*type)->base, length);
    if (by_parts && type_holds_dim3(*type))
        add_missing_defaults(&f, *type, at);
    return f.out;
}

Expr *build_temporary(Sema *sema, Type *type, Expr *initial, const Token *at)
{
    Initializer *initializer = build_initializer(sema, &type, initial, at);
    Expr *expr = new_expr(sema, EXPR_TEMPORARY, type, at, NULL, NULL);
    expr->initializer = *initializer;
    expr->depth = initial->depth + 1;
    return expr;
}

Expr *build_braces(Sema *sema, Exprs items, const Token *at)
{
    Expr *list = new_expr(sema, EXPR_BRACES, basic(sema, TYPE_UNTYPED), at, NULL, NULL);
    VEC_EACH (item, items)
        expr_add_argument(sema, list, *item);
    return list;
}

Expr *build_construction(Sema *sema, Type *type, Exprs arguments, const Token *at)
{
    if (arguments.count == 1)
        return build_cast(sema, type, arguments.items[0], at);
    if (arguments.count > 1 && !type_is_dim3(type))
        sema_fail(sema, at, "'%s' has no constructor that takes %zu arguments", spelled(sema, type),
                  arguments.count);
    if (type->kind == TYPE_VOID)
        return build_nothing(sema, at);
    return convert(sema, build_braces(sema, arguments, at), type);
}
