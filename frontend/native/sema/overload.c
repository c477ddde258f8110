/* overload.c: chooses among the functions that share a name, by C++'s rules and one of CUDA's:
 * a function that the calling side can run beats any that it cannot. */
#include "frontend/native/sema/sema.h"

typedef struct Candidate {
    Function *function;
    Match *matches;
} Candidate;

typedef VEC(Candidate) Candidates;

Name *operator_name(Sema *sema, TokenKind op)
{
    char text[16] = "operator";
    return intern(sema->unit, strncat(text, kind_spelling(op), 3));
}

static bool has_tagged_argument(Exprs arguments)
{
    VEC_EACH (argument, arguments) {
        const Type *type = (*argument)->type;
        while (type->base)
            type = type->base;
        if (type->tag)
            return true;
    }
    return false;
}

/* A template's instance also finds later functions, through the types of its arguments. */
static bool is_candidate(Sema *sema, const Symbol *symbol, const Expr *name, Exprs arguments)
{
    if (symbol->kind != SYMBOL_FUNCTION ||
        (name->overloads->has_arguments && !symbol->function->template))
        return false;
    const Function *caller = sema->context->function;
    return symbol_is_visible(symbol, name->at) ||
           (caller && caller->pattern && has_tagged_argument(arguments));
}

static bool takes_count(const Function *function, size_t count)
{
    size_t declared = function->type->parameters.count;
    if (count > declared)
        return function->type->is_variadic || function->flags & FUNCTION_UNPROTOTYPED;
    return count == declared || function->parameters[count].default_argument;
}

static Match *match_arguments(Sema *sema, const Function *function, Exprs arguments)
{
    Types parameters = function->type->parameters;
    Match *matches = ARENA_ARRAY(sema->arena, Match, arguments.count);
    for (size_t i = 0; i < arguments.count; i++) {
        matches[i] = i < parameters.count
                         ? match_conversion(sema, arguments.items[i], parameters.items[i])
                         : (Match){.rank = RANK_ELLIPSIS};
        if (matches[i].rank == RANK_NONE)
            return NULL;
    }
    return matches;
}

/* 0 if this side cannot run it; most if only this side can. */
static int side_preference(Sema *sema, const Function *function)
{
    unsigned side = 1 << sema->context->side;
    if (function->flags & FUNCTION_KERNEL)
        return 2;
    return !(function->sides & side) ? 0 : function->sides == side ? 2 : 1;
}

static Candidates find_viable(Sema *sema, const Expr *name, Exprs arguments)
{
    Candidates viable = {0};
    bool runs_here = false;
    for (Symbol *symbol = name->overloads->name->global; symbol; symbol = symbol->shadowed) {
        if (!is_candidate(sema, symbol, name, arguments) ||
            !takes_count(symbol->function, arguments.count))
            continue;
        Function *function = symbol->function;
        bool runs = side_preference(sema, function) > 0;
        if (runs_here && !runs)
            continue;
        if (function->template)
            function = deduce_from_call(sema, function, name, arguments);
        Match *matches = function ? match_arguments(sema, function, arguments) : NULL;
        if (!matches)
            continue;
        if (runs && !runs_here)
            viable.count = 0;
        runs_here = runs;
        VEC_PUSH(sema->arena, viable, (Candidate){function, matches});
    }
    return viable;
}

/* Negative if `a` is the better conversion, positive if `b` is. */
static int compare_matches(Match a, Match b)
{
    if (a.rank != b.rank)
        return (int)a.rank - (int)b.rank;
    if (a.detour != b.detour)
        return (int)a.detour - (int)b.detour;
    if (a.bound && b.bound && a.bound->bare == b.bound->bare)
        return __builtin_popcount(a.bound->qualifiers) - __builtin_popcount(b.bound->qualifiers);
    return 0;
}

static bool wins_tie(Sema *sema, const Function *a, const Function *b, size_t count)
{
    if (!a->pattern != !b->pattern)
        return !a->pattern;
    if (a->pattern) {
        bool narrower = is_more_specialized(sema, a->pattern, b->pattern, count);
        if (narrower || is_more_specialized(sema, b->pattern, a->pattern, count))
            return narrower;
    }
    return side_preference(sema, a) > side_preference(sema, b);
}

static bool is_better(Sema *sema, const Candidate *a, const Candidate *b, size_t count)
{
    bool better = false;
    for (size_t i = 0; i < count; i++) {
        int order = compare_matches(a->matches[i], b->matches[i]);
        if (order > 0)
            return false;
        better |= order < 0;
    }
    return better || wins_tie(sema, a->function, b->function, count);
}

/* The only candidate, if there is just one for this side. */
static Function *sole_candidate(Sema *sema, const Expr *name)
{
    Function *here = NULL, *any = NULL;
    size_t here_count = 0, count = 0;
    for (Symbol *symbol = name->overloads->name->global; symbol; symbol = symbol->shadowed) {
        if (!is_candidate(sema, symbol, name, (Exprs){0}))
            continue;
        any = symbol->function;
        count++;
        if (side_preference(sema, any)) {
            here = any;
            here_count++;
        }
    }
    return here_count == 1 ? here : count == 1 ? any : NULL;
}

static void explain_mismatch(Sema *sema, const Function *function, const Expr *name,
                             Exprs arguments)
{
    Types parameters = function->type->parameters;
    if (!takes_count(function, arguments.count))
        sema_fail(sema, name->at, "'%s' takes %zu argument%s, but is given %zu",
                  function->name->text, parameters.count, parameters.count == 1 ? "" : "s",
                  arguments.count);
    for (size_t i = 0; i < MIN(parameters.count, arguments.count) && !function->template; i++)
        convert(sema, arguments.items[i], parameters.items[i]);
}

static _Noreturn void fail_to_choose(Sema *sema, const Expr *name, Exprs arguments,
                                     const char *problem)
{
    enum { MOST_TYPES = 32, MOST_NOTES = 6 };
    const char *types = "";
    for (size_t i = 0; i < MIN(arguments.count, MOST_TYPES); i++)
        types = arena_printf(sema->arena, "%s%s%s", types, i ? ", " : "",
                             spelled(sema, arguments.items[i]->type));
    unit_report(sema->unit, SEVERITY_ERROR, name->at->where, "%s '%s' fits the arguments (%s)",
                problem, name->overloads->name->text, types);
    size_t notes = 0;
    for (Symbol *symbol = name->overloads->name->global; symbol; symbol = symbol->shadowed)
        if (is_candidate(sema, symbol, name, arguments) && notes++ < MOST_NOTES)
            unit_report(sema->unit, SEVERITY_NOTE, symbol->at->where, "one has the type '%s'",
                        spelled(sema, symbol->function->type));
    unit_stop(sema->unit);
}

Function *choose_overload(Sema *sema, const Expr *name, Exprs arguments, bool required)
{
    Candidates viable = find_viable(sema, name, arguments);
    if (!viable.count && !required)
        return NULL;
    if (!viable.count) {
        Function *sole = sole_candidate(sema, name);
        if (sole)
            explain_mismatch(sema, sole, name, arguments);
        fail_to_choose(sema, name, arguments, "no function");
    }
    const Candidate *best = viable.items;
    VEC_EACH (other, viable)
        if (other != best && is_better(sema, other, best, arguments.count))
            best = other;
    VEC_EACH (other, viable)
        if (other != best && !is_better(sema, best, other, arguments.count))
            fail_to_choose(sema, name, arguments, "more than one function");
    return best->function;
}

Function *choose_by_type(Sema *sema, const Expr *name, Type *wanted)
{
    if (!wanted) {
        Function *sole = sole_candidate(sema, name);
        return sole && sole->template ? deduce_from_type(sema, sole, name, NULL) : sole;
    }
    Function *best = NULL;
    for (Symbol *symbol = name->overloads->name->global; symbol; symbol = symbol->shadowed) {
        if (!is_candidate(sema, symbol, name, (Exprs){0}))
            continue;
        Function *function = symbol->function;
        if (function->template)
            function = deduce_from_type(sema, function, name, wanted);
        if (function && function->type == wanted &&
            (!best || wins_tie(sema, function, best, wanted->parameters.count)))
            best = function;
    }
    return best;
}
