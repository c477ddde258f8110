/* scope.c: which declaration a name means. Each name heads the chains of its own symbols, so a
 * lookup searches no table. */
#include "frontend/native/sema/sema.h"

#include <strings.h>

void context_enter(Sema *sema, Context *context, Function *function, Side side)
{
    *context = (Context){
        .outer = sema->context, .scope = &sema->file_scope, .function = function, .side = side};
    sema->context = context;
}

void context_leave(Sema *sema)
{
    while (sema->context->scope->parent)
        scope_leave(sema);
    sema->context = sema->context->outer;
}

Scope *scope_enter(Sema *sema)
{
    Scope *scope = ARENA_NEW(sema->arena, Scope);
    *scope = (Scope){.parent = sema->context->scope, .context = sema->context};
    return sema->context->scope = scope;
}

void scope_leave(Sema *sema)
{
    Scope *scope = sema->context->scope;
    for (Symbol *symbol = scope->symbols; symbol; symbol = symbol->sibling) {
        Symbol **link = &symbol->name->local;
        while (*link != symbol)
            link = &(*link)->shadowed;
        *link = symbol->shadowed;
    }
    sema->context->scope = scope->parent;
}

Symbol *scope_add(Sema *sema, Scope *scope, SymbolKind kind, Name *name, const Token *at)
{
    Symbol **head = scope->parent ? &name->local : &name->global;
    Symbol *symbol = ARENA_NEW(sema->arena, Symbol);
    *symbol = (Symbol){kind, name, at, scope, .shadowed = *head, .sibling = scope->symbols};
    return *head = scope->symbols = symbol;
}

Symbol *scope_find(const Scope *scope, const Name *name, bool tag)
{
    for (Symbol *symbol = scope->parent ? name->local : name->global; symbol;
         symbol = symbol->shadowed)
        if (symbol->scope == scope && (symbol->kind == SYMBOL_TAG) == tag)
            return symbol;
    return NULL;
}

bool symbol_is_visible(const Symbol *symbol, const Token *from)
{
    return symbol->at <= from || symbol->at->origin != ORIGIN_USER;
}

/* A tag also names its type in C++, unless something else in its scope has that name. */
static Symbol *first_meaning(Sema *sema, Symbol *chain, const Token *from)
{
    Symbol *tag = NULL;
    for (Symbol *symbol = chain; symbol; symbol = symbol->shadowed) {
        if (symbol->scope->parent ? symbol->scope->context != sema->context
                                  : !symbol_is_visible(symbol, from))
            continue;
        if (tag && symbol->scope != tag->scope)
            break;
        if (symbol->kind != SYMBOL_TAG)
            return symbol;
        if (!sema->unit->is_c)
            tag = symbol;
    }
    return tag;
}

Symbol *lookup_global(Sema *sema, const Name *name, const Token *from)
{
    return first_meaning(sema, name->global, from);
}

Symbol *lookup(Sema *sema, const Name *name, const Token *from)
{
    Symbol *local = first_meaning(sema, name->local, from);
    return local ? local : lookup_global(sema, name, from);
}

Symbol *lookup_tag(Sema *sema, const Name *name, const Token *from)
{
    for (Symbol *symbol = name->local; symbol; symbol = symbol->shadowed)
        if (symbol->kind == SYMBOL_TAG && symbol->scope->context == sema->context)
            return symbol;
    Symbol *global = scope_find(&sema->file_scope, name, true);
    return global && symbol_is_visible(global, from) ? global : NULL;
}

Type *library_type(Sema *sema, const char *name, const Token *at)
{
    Symbol *symbol = scope_find(&sema->file_scope, intern(sema->unit, name), true);
    if (!symbol || !type_is_complete(symbol->type))
        sema_fail(sema, at, "this needs 'struct %s' from CUDA's headers", name);
    return symbol->type;
}

/* A name that differs only in case, the commonest slip with threadIdx and cudaMemcpy. */
static const char *similar_name(Sema *sema, const Token *token)
{
    static const char *const positions[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    const Unit *unit = sema->unit;
    for (size_t i = 0; unit->is_cuda && i < COUNT_OF(positions); i++)
        if (strcasecmp(positions[i], token->name->text) == 0)
            return positions[i];
    for (uint32_t i = 0; i < unit->name_buckets; i++)
        for (const Name *name = unit->names[i]; name; name = name->next)
            if (strcasecmp(name->text, token->name->text) == 0 && lookup(sema, name, token))
                return name->text;
    return NULL;
}

void fail_undeclared(Sema *sema, const Token *name)
{
    const char *similar = similar_name(sema, name);
    if (similar && !name_is(name->name, similar))
        sema_fail(sema, name, "'%s' is not declared; did you mean '%s'?", name->name->text,
                  similar);
    sema_fail(sema, name, "'%s' is not declared", name->name->text);
}

void fail_redeclared(Sema *sema, const char *problem, const Name *name, const Token *at,
                     const Token *before)
{
    unit_report(sema->unit, SEVERITY_ERROR, at->where, "'%s' is %s", name->text, problem);
    unit_report(sema->unit, SEVERITY_NOTE, before->where, "the earlier declaration is here");
    unit_stop(sema->unit);
}
