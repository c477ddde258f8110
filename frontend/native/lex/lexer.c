/* lexer.c: cuts a source into preprocessing tokens. Keywords are still names here. */
#include "frontend/native/lex/token.h"

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_name_character(char c)
{
    static const bool table[256] = {['$'] = true,
                                    ['0' ... '9'] = true,
                                    ['A' ... 'Z'] = true,
                                    ['_'] = true,
                                    ['a' ... 'z'] = true};
    return table[(unsigned char)c];
}

static Location location_of(const Lexer *lexer, const char *at)
{
    return lexer->source->start + (at - lexer->source->text);
}

Lexer lexer_open(Unit *unit, const Source *source)
{
    return (Lexer){.unit = unit, .source = source, .at = source->text, .line_start = true};
}

/* The end of the comment at `at`; `at` itself if there is none. */
static const char *skip_comment(const Lexer *lexer, const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return at;
    if (at[1] == '/')
        return strchrnul(at, '\n');
    const char *end = strstr(at + 2, "*/");
    if (!end)
        unit_fail(lexer->unit, location_of(lexer, at), "this comment is never closed");
    return end + 2;
}

static void skip_space(Lexer *lexer)
{
    const char *at = lexer->at;
    for (;;) {
        if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v') {
            at++;
        } else if (*at == '\n' && !lexer->in_directive) {
            lexer->line_start = true;
            at++;
        } else if (*at == '/' && (at[1] == '/' || at[1] == '*')) {
            at = skip_comment(lexer, at);
        } else {
            lexer->at = at;
            return;
        }
    }
}

/* The end of the quoted text that opens at `at`, or NULL if the line ends first. */
static const char *skip_quoted(const char *at)
{
    char quote = *at++;
    for (; *at != quote; at++) {
        if (*at == '\\')
            at++;
        if (!*at || *at == '\n')
            return NULL;
    }
    return at + 1;
}

static const char *skip_number(const char *at)
{
    for (at++;; at++) {
        bool exponent = (at[-1] | 0x20) == 'e' || (at[-1] | 0x20) == 'p';
        bool sign = exponent && (*at == '+' || *at == '-');
        bool separator = *at == '\'' && is_name_character(at[1]);
        if (!is_name_character(*at) && *at != '.' && !sign && !separator)
            return at;
    }
}

/* One whole UTF-8 character if it is well formed, else one byte. */
static const char *skip_character(const char *at)
{
    unsigned char lead = *at;
    int length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc2 ? 2 : 1;
    for (int i = 1; i < length; i++)
        if ((at[i] & 0xc0) != 0x80)
            return at + 1;
    return at + length;
}

/* Reads the longest punctuator at *at, or returns TOKEN_STRAY. */
static TokenKind read_punctuator(const char **at)
{
    static const struct {
        char text[4];
        TokenKind kind;
    } longest_first[] = {
#define PUNCTUATOR(id, spelling) {spelling, TOKEN_##id},
#include "frontend/native/lex/tokens.def"
    };
    const char *text = *at;
    bool may_be_longer = text[1] == text[0] || text[1] == '=' || text[1] == '>';
    for (size_t i = 0; may_be_longer && i < COUNT_OF(longest_first); i++) {
        const char *want = longest_first[i].text;
        if (want[0] == text[0] && want[1] == text[1] && (!want[2] || want[2] == text[2])) {
            *at += want[2] ? 3 : 2;
            return longest_first[i].kind;
        }
    }
    if (*text <= ' ' || *text >= 0x7f || *text == '@' || *text == '`' || *text == '\\')
        return TOKEN_STRAY;
    return *(*at)++;
}

static bool is_literal_prefix(const char *text, size_t length)
{
    size_t encoding = starts_with(text, "u8") ? 2 : *text == 'L' || *text == 'u' || *text == 'U';
    return length == encoding + (text[encoding] == 'R');
}

/* Finds the end of a token that has a spelling of its own. Returns NULL for a punctuator. */
static const char *scan_spelled(Lexer *lexer, const char *start, uint16_t *kind)
{
    const char *at = start;
    if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        *kind = TOKEN_NUMBER;
        return skip_number(at);
    }
    while (is_name_character(*at))
        at++;
    if ((*at != '"' && *at != '\'') || (at != start && !is_literal_prefix(start, at - start))) {
        *kind = TOKEN_NAME;
        return at == start ? NULL : at;
    }
    if (at != start && at[-1] == 'R')
        unit_unsupported(lexer->unit, location_of(lexer, start), "raw string literals");
    const char *end = skip_quoted(at);
    *kind = !end ? TOKEN_STRAY : *at == '"' ? TOKEN_STRING : TOKEN_CHARACTER;
    return end ? end : at + 1;
}

Token lexer_next(Lexer *lexer)
{
    const char *before = lexer->at;
    skip_space(lexer);
    const char *start = lexer->at;
    Token token = {.where = location_of(lexer, start), .origin = lexer->source->origin};
    if (!*start || *start == '\n')
        return token;
    token.flags =
        (start != before ? TOKEN_SPACED : 0) | (lexer->line_start ? TOKEN_STARTS_LINE : 0);
    lexer->line_start = false;

    const char *end = scan_spelled(lexer, start, &token.kind);
    if (!end) {
        token.kind = read_punctuator(&lexer->at);
        if (token.kind != TOKEN_STRAY)
            return token;
        end = skip_character(start);
    }
    token.name = intern_bytes(lexer->unit, start, end - start);
    lexer->at = end;
    return token;
}

const char *lexer_header_name(Lexer *lexer)
{
    skip_space(lexer);
    if (*lexer->at != '<')
        return NULL;
    const char *start = lexer->at + 1;
    size_t length = strcspn(start, ">\n");
    if (start[length] != '>')
        unit_fail(lexer->unit, location_of(lexer, lexer->at),
                  "missing '>' after the header's name");
    lexer->at = start + length + 1;
    return arena_strndup(&lexer->unit->arena, start, length);
}

void lexer_skip_line(Lexer *lexer)
{
    const char *at = lexer->at;
    while (*(at += strcspn(at, "\n/\"'")) && *at != '\n') {
        const char *end = *at == '/' ? skip_comment(lexer, at) : skip_quoted(at);
        at = !end ? strchrnul(at, '\n') : end != at ? end : at + 1;
    }
    lexer->at = at;
}

bool lexer_skip_to_directive(Lexer *lexer)
{
    lexer->in_directive = false;
    do {
        lexer_skip_line(lexer);
        skip_space(lexer);
    } while (*lexer->at && *lexer->at != '#');
    if (!*lexer->at)
        return false;
    lexer->at++;
    lexer->line_start = false;
    lexer->in_directive = true;
    return true;
}
