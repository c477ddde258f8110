/* unit.c: errors and names. */
#include "frontend/native/unit.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_NAME_BUCKETS = 1 << 14 };

bool unit_run(Unit *unit, void (*phase)(Unit *, void *), void *argument)
{
    if (setjmp(unit->escape))
        return false;
    phase(unit, argument);
    return true;
}

void unit_stop(Unit *unit)
{
    longjmp(unit->escape, 1);
}

void unit_report(Unit *unit, Severity severity, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(unit->diag, severity, source_place(unit, where), format, arguments);
    va_end(arguments);
}

void unit_fail(Unit *unit, Location where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(unit->diag, SEVERITY_ERROR, source_place(unit, where), format, arguments);
    va_end(arguments);
    unit_stop(unit);
}

void unit_unsupported(Unit *unit, Location where, const char *construct)
{
    unit_fail(unit, where, "the native frontend does not support %s", construct);
}

void unit_past_limit(Unit *unit, Location where, const char *what, uint64_t limit)
{
    unit->output->past_limit = true;
    unit_fail(unit, where, "too many %s: the limit is %llu", what, (unsigned long long)limit);
}

static void grow_names(Unit *unit)
{
    uint32_t buckets = unit->name_buckets ? 4 * unit->name_buckets : FIRST_NAME_BUCKETS;
    Name **names = ARENA_ARRAY(&unit->arena, Name *, buckets);
    for (uint32_t i = 0; i < unit->name_buckets; i++) {
        for (Name *name = unit->names[i], *next; name; name = next) {
            next = name->next;
            name->next = names[name->hash & (buckets - 1)];
            names[name->hash & (buckets - 1)] = name;
        }
    }
    unit->names = names;
    unit->name_buckets = buckets;
}

Name *intern_bytes(Unit *unit, const char *text, size_t length)
{
    if (unit->name_count == unit->name_buckets)
        grow_names(unit);
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);

    Name **bucket = &unit->names[hash & (unit->name_buckets - 1)];
    for (Name *name = *bucket; name; name = name->next)
        if (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0)
            return name;

    Name *name = arena_alloc(&unit->arena, offsetof(Name, text) + length + 1);
    memcpy(name->text, text, length);
    name->hash = hash;
    name->length = length;
    name->next = *bucket;
    unit->name_count++;
    return *bucket = name;
}

Name *intern(Unit *unit, const char *text)
{
    return intern_bytes(unit, text, strlen(text));
}
