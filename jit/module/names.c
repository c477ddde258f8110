/* names.c: demangles with the C++ library that LLVM brings, and takes the result apart. */
#include "jit/module/names.h"

#include "support/common.h"

char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

const char *name_demangled(Arena *arena, const char *name)
{
    if (!starts_with(name, "_Z"))
        return name;
    /* What follows a dot was added later, to make the name unique. */
    const char *mangled = arena_strndup(arena, name, strcspn(name, "."));
    int status;
    char *text = __cxa_demangle(mangled, NULL, NULL, &status);
    const char *copy = text ? arena_strdup(arena, text) : name;
    free(text);
    return copy;
}

const char *name_unqualified(Arena *arena, const char *name)
{
    const char *demangled = name_demangled(arena, name);
    const char *colon = strrchr(demangled, ':');
    return colon ? colon + 1 : demangled;
}

static int nesting_of(char c)
{
    return (strchr("(<[{", c) != NULL) - (strchr(")>]}", c) != NULL);
}

/* The parenthesis that the text's last character closes. */
static const char *parameter_list(const char *text)
{
    int depth = 0;
    for (const char *at = text + strlen(text); at-- > text;) {
        depth += (*at == ')') - (*at == '(');
        if (!depth)
            return *at == '(' ? at : NULL;
    }
    return NULL;
}

FunctionName name_of_kernel(Arena *arena, const char *name)
{
    const char *text = name_demangled(arena, name);
    if (starts_with(text, "void "))
        text += strlen("void ");
    const char *list = parameter_list(text);
    if (!list)
        return (FunctionName){.name = text};

    FunctionName result = {.name = arena_strndup(arena, text, list - text)};
    const char *start = list + 1;
    int depth = 0;
    for (const char *at = start; *at; at++) {
        if (at[1] && (depth || *at != ',')) {
            depth += nesting_of(*at);
        } else if (at > start) {
            VEC_PUSH(arena, result.types, arena_strndup(arena, start, at - start));
            start = at + strlen(", ");
        }
    }
    return result;
}
