/* attribute.c: __attribute__((...)), [[...]], alignas and asm labels. CUDA's qualifiers arrive as
 * attributes. One that is not listed here changes no result, and is ignored. */
#include "frontend/native/parse/parser.h"

enum { LARGEST_ALIGNMENT = 1 << 28, DEFAULT_ALIGNMENT = 16 };

static uint32_t parse_count(Parser *p, const char *purpose)
{
    const Token *at = p->at;
    Wide value = is_type_name(p, at) ? type_align(parse_type_name(p))
                                     : integer_constant(p->sema, parse_conditional(p), purpose);
    if (value > LARGEST_ALIGNMENT)
        sema_fail(p->sema, at, "%s cannot be negative, or so large", purpose);
    return value;
}

static void parse_alignment(Parser *p, Attributes *attributes)
{
    const Token *at = p->at;
    uint32_t align = parse_count(p, "an alignment");
    if (align && !is_power_of_two(align))
        sema_fail(p->sema, at, "an alignment must be a power of two");
    attributes->align = MAX(attributes->align, align);
}

static void parse_launch_bounds(Parser *p, Attributes *attributes)
{
    attributes->launch_bounds[0] = parse_count(p, "a launch bound");
    if (accept(p, ','))
        attributes->launch_bounds[1] = parse_count(p, "a launch bound");
}

static void parse_annotation(Parser *p, Attributes *attributes)
{
    attributes->is_managed |= name_is(p->at->name, "\"managed\"");
}

static void parse_mode(Parser *p, Attributes *attributes)
{
    if (!is_word(p->at, "__word__") && !is_word(p->at, "__DI__"))
        sema_refuse(p->sema, p->at, "this 'mode' attribute");
    attributes->is_word = true;
}

typedef struct Attribute {
    const char *name;
    unsigned function_flags, sides;
    Space space;
    void (*parse_arguments)(Parser *p, Attributes *attributes);
    bool is_refused;
} Attribute;

static const Attribute known[] = {
    {"device", .sides = ON_DEVICE, .space = SPACE_DEVICE},
    {"host", .sides = ON_HOST},
    {"global", .function_flags = FUNCTION_KERNEL, .sides = ON_DEVICE},
    {"shared", .space = SPACE_SHARED},
    {"constant", .space = SPACE_CONSTANT},
    {"nodebug", .function_flags = FUNCTION_NO_DEBUG},
    {"always_inline", .function_flags = FUNCTION_ALWAYS_INLINE},
    {"noinline", .function_flags = FUNCTION_NO_INLINE},
    {"noreturn", .function_flags = FUNCTION_NO_RETURN},
    {"const", .function_flags = FUNCTION_PURE},
    {"returns_twice", .function_flags = FUNCTION_RETURNS_TWICE},
    {"aligned", .parse_arguments = parse_alignment},
    {"launch_bounds", .parse_arguments = parse_launch_bounds},
    {"annotate", .parse_arguments = parse_annotation},
    {"mode", .parse_arguments = parse_mode},
    {"alias", .is_refused = true},
    {"cleanup", .is_refused = true},
    {"constructor", .is_refused = true},
    {"destructor", .is_refused = true},
    {"ext_vector_type", .is_refused = true},
    {"ms_abi", .is_refused = true},
    {"section", .is_refused = true},
    {"vector_size", .is_refused = true},
    {"weak", .is_refused = true},
};

/* Any attribute may also be spelled __name__. */
static bool is_spelled(const Name *written, const char *name)
{
    size_t margin = written->length > 4 && written->text[0] == '_' ? 2 : 0,
           length = written->length - 2 * margin;
    return written->text[margin] == name[0] && strncmp(written->text + margin, name, length) == 0 &&
           !name[length];
}

static void apply(Parser *p, const Attribute *attribute, const Token *name, Attributes *attributes)
{
    if (attribute->is_refused && name->origin != ORIGIN_SYSTEM)
        sema_refuse(p->sema, name,
                    arena_printf(p->sema->arena, "the attribute '%s'", attribute->name));
    attributes->function_flags |= attribute->function_flags;
    attributes->sides |= attribute->sides;
    attributes->space = MAX(attributes->space, attribute->space);
    if (p->at->kind != '(' && attribute->parse_arguments == parse_alignment)
        attributes->align = MAX(attributes->align, DEFAULT_ALIGNMENT);
    if (p->at->kind == '(' && attribute->parse_arguments && !p->in_pattern)
        attribute->parse_arguments(&(Parser){.sema = p->sema, .at = p->at + 1}, attributes);
}

/* list: [NAME ["::" NAME] ["(" ... ")"]] {"," ...} */
static void parse_list(Parser *p, Attributes *attributes)
{
    do {
        if (!p->at->name)
            continue;
        const Token *name = advance(p);
        if (accept(p, TOKEN_SCOPE) && p->at->name)
            name = advance(p);
        attributes->is_packed |= is_spelled(name->name, "packed");
        for (const Attribute *attribute = known; attribute < known + COUNT_OF(known); attribute++) {
            if (is_spelled(name->name, attribute->name)) {
                apply(p, attribute, name, attributes);
                break;
            }
        }
        if (p->at->kind == '(')
            p->at = past_brackets(p, p->at);
    } while (accept(p, ','));
}

bool starts_attribute(const Token *token)
{
    return token->kind == TOKEN_ATTRIBUTE || token->kind == TOKEN_ALIGNAS ||
           (token->kind == '[' && token[1].kind == '[');
}

void parse_attributes(Parser *p, Attributes *attributes)
{
    while (starts_attribute(p->at)) {
        if (accept(p, TOKEN_ALIGNAS)) {
            const Token *open = expect(p, '(');
            parse_alignment(p, attributes);
            expect_closer(p, open);
            continue;
        }
        TokenKind bracket = accept(p, TOKEN_ATTRIBUTE) ? '(' : '[';
        const Token *outer = expect(p, bracket), *inner = expect(p, bracket);
        parse_list(p, attributes);
        expect_closer(p, inner);
        expect_closer(p, outer);
    }
}
