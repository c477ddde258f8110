/* slots.c: what a region does at its borders: restoring and saving values, and saying where its
 * lanes go on. */
#include "jit/simd/emit/emitter.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/scheduler.h"

static LLVMValueRef place_of(Emitter *e, const Slot *slot, unsigned part)
{
    return ir_byte_offset(e->ir, e->out->warp_state,
                          slot->offset + part * ir_size_of(e->ir, slot->type));
}

static LLVMValueRef load_part(Emitter *e, const Slot *slot, unsigned part)
{
    LLVMValueRef load = LLVMBuildLoad2(e->builder, part_type(e, slot->shape, slot->type),
                                       place_of(e, slot, part), "");
    LLVMSetAlignment(load, 1);
    return load;
}

static Form restore(Emitter *e, unsigned number)
{
    const Slot *slot = &e->out->regions->slots.items[number];
    if (slot->per_block)
        return (Form){{LLVMBuildLoad2(e->builder, slot->type, e->out->slot_current[number], "")}};
    Form form = {0};
    for (unsigned part = 0; part < part_count(e, slot->shape); part++)
        form.parts[part] = load_part(e, slot, part);
    return form;
}

static void save(Emitter *e, unsigned number, LLVMValueRef value)
{
    Output *out = e->out;
    const Slot *slot = &out->regions->slots.items[number];
    Form form = form_of(e, value, slot->shape);
    if (slot->per_block) {
        LLVMBuildStore(e->builder, form.parts[0], out->slot_next[number]);
        VEC_PUSH(out->arena, out->saved_slots, number);
        return;
    }
    /* The other lanes may be waiting elsewhere with values of their own. */
    if (slot->shape->kind == SHAPE_VARYING && !out->regions->lockstep && !e->full)
        form.parts[0] = where_active(e, form.parts[0], load_part(e, slot, 0));
    for (unsigned part = 0; part < part_count(e, slot->shape); part++)
        LLVMSetAlignment(LLVMBuildStore(e->builder, form.parts[part], place_of(e, slot, part)), 1);
}

static void suspend(Emitter *e, unsigned region)
{
    Output *out = e->out;
    Ir *ir = e->ir;
    LLVMValueRef lanes = mask_to_bits(e, e->mask);
    if (out->regions->lockstep) {
        LLVMValueRef earlier = LLVMBuildLoad2(e->builder, LLVMTypeOf(lanes), out->arrived, "");
        LLVMBuildStore(e->builder, LLVMBuildOr(e->builder, earlier, lanes, ""), out->arrived);
        LLVMBuildStore(e->builder, ir_i32(ir, region), out->next_region);
        return;
    }
    ir_call(ir, ir_declare(ir, SCHEDULER_SUSPEND, "vpiil"),
            (LLVMValueRef[]){out->context[CONTEXT_STATE], out->context[CONTEXT_WARP],
                             ir_i32(ir, out->regions->list.items[region].resume),
                             LLVMBuildZExt(e->builder, lanes, ir->i64, "")});
}

void emit_slot_call(Emitter *e, LLVMValueRef call)
{
    Pseudo pseudo = pseudo_of(call);
    if (pseudo == PSEUDO_RESTORE)
        define(e, call, restore(e, pseudo_number(call)));
    else if (pseudo == PSEUDO_SAVE)
        save(e, pseudo_number(call), LLVMGetOperand(call, 1));
    else
        suspend(e, pseudo_number(call));
}
