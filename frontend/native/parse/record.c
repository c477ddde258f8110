/* record.c: structs, unions and enums. */
#include "frontend/native/parse/parser.h"

/* Where a tag goes. In C a record has no scope of its own, and in C++ a mere mention leaves it. */
static Scope *scope_for_tag(Parser *p, const Token *name, bool is_declaration)
{
    Scope *scope = p->sema->context->scope;
    while (scope->tag && (!is_declaration || p->sema->unit->is_c || name->origin == ORIGIN_SYSTEM))
        scope = scope->parent;
    return scope;
}

static Type *new_tag(Parser *p, const Token *keyword, const Token *name, bool is_declaration)
{
    Sema *sema = p->sema;
    const Token *at = name ? name : keyword;
    Scope *scope = scope_for_tag(p, at, is_declaration);
    Type *type = type_new_tag(sema->types, keyword->kind == TOKEN_ENUM ? TYPE_ENUM : TYPE_RECORD,
                              name ? name->name : NULL, at);
    type->tag->is_union = keyword->kind == TOKEN_UNION;
    type->tag->parent = scope->tag;
    type->tag->underlying = type->tag->promoted = basic(sema, TYPE_INT);
    type->tag->local_id = sema->context->function ? ++sema->local_tags : 0;
    if (name)
        scope_add(sema, scope, SYMBOL_TAG, name->name, name)->type = type;
    return type;
}

/* The type that `struct NAME` and the like mean here, which may be a new one. */
static Type *find_tag(Parser *p, const Token *keyword, const Token *name, bool defines)
{
    Sema *sema = p->sema;
    bool is_declaration = defines || p->at->kind == ';';
    Symbol *symbol = !name            ? NULL
                     : is_declaration ? scope_find(scope_for_tag(p, name, true), name->name, true)
                                      : lookup_tag(sema, name->name, name);
    if (!name && !defines)
        fail_expecting(p, "a name or '{'");
    if (!symbol)
        return new_tag(p, keyword, name, is_declaration);
    const Tag *tag = symbol->type->tag;
    if ((keyword->kind == TOKEN_ENUM) != (symbol->type->kind == TYPE_ENUM) ||
        (keyword->kind == TOKEN_UNION) != tag->is_union)
        fail_redeclared(sema, "already another kind of type", name->name, name, symbol->at);
    if (defines && (tag->is_complete || tag->scope))
        fail_redeclared(sema, "already defined", name->name, name, symbol->at);
    return symbol->type;
}

static void parse_width(Parser *p, Member *member)
{
    Wide width = integer_constant(p->sema, parse_conditional(p), "a bit-field's width");
    if (!type_is_integer(member->type) || width > MIN(8 * type_size(member->type), 64) ||
        (!width && member->name))
        sema_fail(p->sema, member->at, "a bit-field of '%s' cannot have this width",
                  spelled(p->sema, member->type));
    member->is_bit_field = true;
    member->bit_width = width;
}

static void parse_member(Parser *p, Tag *record, const Specifiers *specifiers)
{
    Declarator d = {.at = p->at, .type = specifiers->type, .attributes = specifiers->attributes};
    if (p->at->kind != ':' || specifiers->storage)
        d = parse_declarator(p, specifiers, NAMED);
    if (specifiers->storage == TOKEN_TYPEDEF) {
        declare_typedef(p->sema, d.at, d.type);
        return;
    }
    Member member = {.name = d.name, .at = d.at, .type = d.type};
    if (accept(p, ':'))
        parse_width(p, &member);
    parse_attributes(p, &d.attributes);
    member.align = d.attributes.align;
    member.is_packed = d.attributes.is_packed;
    add_member(p->sema, record, member);
    if (p->at->kind == '=' || p->at->kind == '{')
        sema_refuse(p->sema, p->at, "default values for members");
}

static void refuse_class_features(Parser *p, const Tag *record)
{
    Parser ahead = {.sema = p->sema, .at = p->at};
    parse_attributes(&ahead, &(Attributes){0});
    while (accept(&ahead, TOKEN_INLINE) || accept(&ahead, TOKEN_CONSTEXPR))
        parse_attributes(&ahead, &(Attributes){0});
    const Token *at = ahead.at;
    if (at->kind == '~' || (at->kind == TOKEN_NAME && at->name == record->name &&
                            at[1].kind == '(' && at[2].kind != '*'))
        sema_refuse(p->sema, at, "constructors and destructors");
    if (at->kind == TOKEN_OPERATOR || at->kind == TOKEN_TEMPLATE)
        sema_refuse(p->sema, at, "member functions");
}

/* members: specifiers [member {"," member}] ";" */
static void parse_members(Parser *p, Tag *record)
{
    refuse_class_features(p, record);
    const Token *first = p->at;
    Specifiers specifiers = parse_specifiers(p);
    if (specifiers.storage && specifiers.storage != TOKEN_TYPEDEF)
        sema_refuse(p->sema, first, "static members");
    if (accept(p, ';')) {
        if (specifiers.type->kind == TYPE_RECORD && !specifiers.type->tag->name)
            add_member(p->sema, record, (Member){.at = first, .type = specifiers.type});
        return;
    }
    do
        parse_member(p, record, &specifiers);
    while (accept(p, ','));
    expect(p, ';');
}

/* record: ("struct" | "union") attributes [NAME] ["{" {members} "}" attributes] */
Type *parse_record(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p);
    Attributes attributes = {0};
    parse_attributes(p, &attributes);
    const Token *name = accept(p, TOKEN_NAME);
    if (p->at->kind == ':' && !p->sema->context->scope->tag && !sema->unit->is_c)
        sema_refuse(sema, p->at, "inheritance");
    const Token *open = p->at->kind == '{' ? p->at : NULL;
    Type *type = find_tag(p, keyword, name, open);
    if (!accept(p, '{'))
        return type;

    Tag *record = type->tag;
    record->scope = scope_enter(sema);
    record->scope->tag = record;
    while (p->at->kind != '}' && p->at->kind != TOKEN_END) {
        if (p->at->kind == TOKEN_PRAGMA)
            sema_refuse(sema, p->at, "a pragma inside a struct");
        if (!accept(p, ';') && !parse_directive_declaration(p))
            parse_members(p, record);
    }
    expect_closer(p, open);
    scope_leave(sema);
    /* In `struct S {...} __device__ s`, what the type does not take is for the variable. */
    parse_attributes(&(Parser){.sema = sema, .at = p->at}, &attributes);
    lay_out_record(record, attributes.is_packed, sema->pack, attributes.align);
    if (record->size > LIMIT_OBJECT_BYTES)
        unit_past_limit(sema->unit, open->where, "bytes in one object", LIMIT_OBJECT_BYTES);
    if (!record->members.count && !sema->unit->is_c)
        record->size = record->align;
    record->is_dim3 =
        name && name->origin == ORIGIN_CUDA && is_word(name, "dim3") && !sema->unit->is_c;
    record->holds_dim3 |= record->is_dim3;
    return type;
}

/* enumerators: NAME attributes ["=" constant] {"," ...} [","] */
static void parse_enumerators(Parser *p, Type *type)
{
    Sema *sema = p->sema;
    Type *value_type = type->tag->underlying;
    for (Wide value = 0; p->at->kind != '}'; value++) {
        const Token *name = expect(p, TOKEN_NAME);
        parse_attributes(p, &(Attributes){0});
        if (accept(p, '=')) {
            Expr *given = promote(sema, parse_conditional(p));
            value = integer_constant(sema, given, "an enumerator's value");
            value_type = type->tag->is_fixed ? value_type : given->type;
        }
        add_enumerator(sema, type, name, value, value_type);
        if (!accept(p, ','))
            break;
    }
    finish_enum(sema, type);
}

/* Makes an unscoped enum's names reachable as Enum::NAME too. */
static void copy_enumerators(Sema *sema, Tag *tag)
{
    tag->scope = scope_enter(sema);
    VEC_EACH (enumerator, tag->enumerators) {
        Symbol *symbol = scope_add(sema, tag->scope, SYMBOL_CONSTANT, enumerator->name, tag->at);
        symbol->type = tag->type;
        symbol->value = enumerator->value;
    }
    scope_leave(sema);
}

static void fix_underlying(Parser *p, Tag *tag, Type *underlying)
{
    if (!type_is_integer(underlying) || underlying->tag || underlying->kind == TYPE_BOOL ||
        type_size(underlying) > 8)
        sema_refuse(p->sema, tag->at, "an enum based on this type");
    tag->is_fixed = true;
    tag->underlying = underlying->bare;
    tag->promoted = underlying->kind < TYPE_INT ? basic(p->sema, TYPE_INT) : underlying->bare;
}

/* enum: "enum" ["class"] [NAME] [":" type] ["{" enumerators "}"] */
Type *parse_enum(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p);
    bool is_scoped = accept(p, TOKEN_CLASS) || accept(p, TOKEN_STRUCT);
    Attributes attributes = {0};
    parse_attributes(p, &attributes);
    const Token *name = accept(p, TOKEN_NAME);
    Type *underlying = is_scoped ? basic(sema, TYPE_INT) : NULL;
    if (p->at->kind == ':' && starts_type(p, p->at + 1) && advance(p))
        underlying = parse_specifiers(p).type;
    Type *type = find_tag(p, keyword, name, p->at->kind == '{');
    type->tag->is_scoped |= is_scoped;
    if (underlying)
        fix_underlying(p, type->tag, underlying);
    const Token *open = accept(p, '{');
    if (!open)
        return type;

    /* As with tags, C puts the names outside any record. */
    Scope *outer = sema->context->scope;
    sema->context->scope =
        is_scoped ? type->tag->scope = scope_enter(sema) : scope_for_tag(p, keyword, true);
    parse_enumerators(p, type);
    if (is_scoped)
        scope_leave(sema);
    else if (name && name->origin == ORIGIN_USER)
        copy_enumerators(sema, type->tag);
    sema->context->scope = outer;
    expect_closer(p, open);
    parse_attributes(&(Parser){.sema = sema, .at = p->at}, &attributes);
    if (attributes.is_packed)
        sema_refuse(sema, keyword, "packed enums");
    return type;
}
