/* instrument.c: the instrumenter's two entry points, and its table. */
#include "jit/instrument/instrumenter.h"

uint32_t add_text(Instrumenter *in, const char *text)
{
    if (!text || !*text)
        return 0;
    size_t length = strlen(text);
    uintptr_t offset = (uintptr_t)string_map_get(&in->text_offsets, text, length);
    if (offset)
        return offset;
    offset = in->text.count;
    for (size_t i = 0; i <= length; i++)
        VEC_PUSH(in->arena, in->text, text[i]);
    string_map_put(in->arena, &in->text_offsets, arena_strdup(in->arena, text), length,
                   (void *)offset);
    return offset;
}

/* What has no line of its own is charged to the kernel's. */
SitePlace place_of(Instrumenter *in, LLVMValueRef instruction)
{
    Place place = ir_place(instruction);
    if (!place.line)
        place = in->unit->kernel->public.place;
    return (SitePlace){add_text(in, place.file), place.line, place.column};
}

uint32_t add_site(Instrumenter *in, Site site)
{
    VEC_PUSH(in->arena, in->sites, site);
    return in->sites.count - 1;
}

static LLVMValueRef as_operand(Ir *ir, LLVMValueRef value)
{
    if (!value)
        return LLVMGetUndef(ir->i64);
    if (ir_is_type(value, LLVMPointerTypeKind))
        return LLVMBuildPtrToInt(ir->builder, value, ir->i64, "");
    return LLVMBuildIntCast2(ir->builder, value, ir->i64, false, "");
}

LLVMValueRef build_event(Instrumenter *in, uint32_t site, LLVMValueRef first, LLVMValueRef second)
{
    Ir *ir = in->ir;
    LLVMValueRef arguments[] = {ir_i32(ir, site), as_operand(ir, first), as_operand(ir, second)};
    return builtin_call(ir, BUILTIN_EVENT, arguments);
}

Instrumenter *instrument_accesses(Unit *unit)
{
    JitInstrument purpose = unit->variant->instrument;
    if (purpose != JIT_INSTRUMENT_PROFILE && purpose != JIT_INSTRUMENT_CHECK)
        return NULL;
    Instrumenter *in = ARENA_NEW(unit->arena, Instrumenter);
    *in = (Instrumenter){.unit = unit,
                         .ir = &unit->ir,
                         .arena = unit->arena,
                         .is_checking = purpose == JIT_INSTRUMENT_CHECK};
    VEC_PUSH(in->arena, in->text, '\0'); /* so that no text is at offset 0 */
    mark_accesses(in);
    add_events(in);
    return in;
}

static void relocate(uint32_t *text, size_t start)
{
    if (*text)
        *text += start;
}

static Bytes write_table(Instrumenter *in)
{
    size_t text_start =
        sizeof(SiteTable) + in->sites.count * sizeof(Site) + in->work.count * sizeof(SiteWork);
    size_t size = round_up(text_start + in->text.count, 16);
    SiteTable *table = arena_alloc(in->arena, size);
    table->site_count = in->sites.count;
    table->work_count = in->work.count;
    char *at = (char *)table->sites;
    VEC_EACH (site, in->sites) {
        relocate(&site->place.file, text_start);
        relocate(&site->name, text_start);
        at = mempcpy(at, site, sizeof *site);
    }
    VEC_EACH (work, in->work) {
        relocate(&work->place.file, text_start);
        at = mempcpy(at, work, sizeof *work);
    }
    memcpy(at, in->text.items, in->text.count);
    return (Bytes){table, size};
}

Bytes instrument_finish(Instrumenter *in)
{
    if (!in)
        return (Bytes){0};
    if (!in->is_checking)
        count_work(in);
    return write_table(in);
}
