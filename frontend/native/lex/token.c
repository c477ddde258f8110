/* token.c: the spellings of tokens, both ways. */
#include "frontend/native/lex/token.h"

typedef enum Languages { C = 1, CXX = 2, BOTH = C | CXX } Languages;

/* Where a spelling stands twice, the first row counts. */
static const struct {
    const char *spelling;
    TokenKind kind;
    Languages languages;
    const char *construct;
} keywords[] = {
#define KEYWORD(id, spelling, languages) {spelling, TOKEN_##id, languages, NULL},
#define ALIAS(kind, spelling, languages) {spelling, kind, languages, NULL},
#define FOREIGN(spelling, languages, construct) {spelling, TOKEN_FOREIGN, languages, construct},
#include "frontend/native/lex/tokens.def"
};

void reserve_keywords(Unit *unit)
{
    for (size_t i = COUNT_OF(keywords); i-- > 0;)
        if (keywords[i].languages & (unit->is_c ? C : CXX))
            intern(unit, keywords[i].spelling)->keyword = keywords[i].kind;
}

const char *kind_spelling(TokenKind kind)
{
    static const char singles[] = "!\0#\0%\0&\0(\0)\0*\0+\0,\0-\0.\0/\0:\0;\0<\0=\0>\0?\0[\0]\0^\0"
                                  "{\0|\0}\0~";
    static const char *const spellings[] = {
#define PUNCTUATOR(id, spelling) [TOKEN_##id] = spelling,
#define KEYWORD(id, spelling, languages) [TOKEN_##id] = spelling,
#include "frontend/native/lex/tokens.def"
    };
    if (kind > TOKEN_LAST_CHARACTER)
        return spellings[kind];
    const char *single = memchr(singles, kind, sizeof singles);
    return single ? single : "";
}

const char *token_spelling(const Token *token)
{
    return token->name ? token->name->text : kind_spelling(token->kind);
}

const char *token_foreign_construct(const Token *token)
{
    if (token->kind == TOKEN_NAME)
        return NULL;
    if (token->kind == TOKEN_THREAD_LOCAL)
        return "thread-local variables";
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].construct && name_is(token->name, keywords[i].spelling))
            return keywords[i].construct;
    return NULL;
}

/* What a word processor or a slide puts in place of plain characters. */
static const char *plain_lookalike(uint32_t code)
{
    if (code == 0x201c || code == 0x201d)
        return "a plain \"";
    if (code == 0x2018 || code == 0x2019)
        return "a plain '";
    if (code == 0x2013 || code == 0x2014 || code == 0x2212)
        return "a plain -";
    return code == 0xa0 || code == 0x3000 ? "a plain space" : NULL;
}

void fail_on_stray(Unit *unit, const Token *token)
{
    const unsigned char *text = (const unsigned char *)token->name->text;
    uint32_t length = token->name->length;
    if (*text == '"' || *text == '\'')
        unit_fail(unit, token->where, "missing the closing %c on this line", *text);
    if (length == 1 && *text > ' ' && *text < 0x7f)
        unit_fail(unit, token->where, "stray '%c' in the program", *text);
    if (length == 1)
        unit_fail(unit, token->where, "stray byte 0x%02X in the program", *text);

    uint32_t code = *text & 0x7f >> length;
    for (uint32_t i = 1; i < length; i++)
        code = code << 6 | (text[i] & 0x3f);
    unit_report(unit, SEVERITY_ERROR, token->where, "stray '%s' (U+%04X) in the program", text,
                code);
    if (plain_lookalike(code))
        unit_report(unit, SEVERITY_NOTE, token->where, "write %s instead", plain_lookalike(code));
    unit_stop(unit);
}
