/* textures.c: a texture fetch is library code that reads a descriptor and some texels. A GPU does
 * that in its texture unit, so those reads are no accesses of the program's, and the whole is one
 * event. Every fetch starts by turning its handle into a pointer, in a function of the headers. */
#include "jit/instrument/instrumenter.h"

#define HEADER_FUNCTION "__jitcu_texture_of"
#define DESCRIPTOR "jit.texture" /* stands for it, and is not inlined */

void instrument_textures(Unit *unit)
{
    if (unit->variant->instrument == JIT_INSTRUMENT_NONE)
        return;
    Ir *ir = &unit->ir;
    EACH_FUNCTION (function, ir->module) {
        if (!strstr(ir_name(function), HEADER_FUNCTION))
            continue;
        EACH_USE (use, function) {
            LLVMValueRef call = LLVMGetUser(use), handle = LLVMGetOperand(call, 0);
            ir_move_before(ir, call);
            ir_replace(call, ir_call(ir, ir_declare(ir, DESCRIPTOR, "pl"), &handle));
        }
    }
}

typedef struct Trail {
    Map seen;
    VEC(LLVMValueRef) pointers, marks;
} Trail;

static void follow(Instrumenter *in, Trail *trail, LLVMValueRef value)
{
    if (!ir_is_type(value, LLVMPointerTypeKind) || map_get(&trail->seen, value))
        return;
    map_put(in->arena, &trail->seen, value, value);
    VEC_PUSH(in->arena, trail->pointers, value);
    if (mark_site(in, value))
        VEC_PUSH(in->arena, trail->marks, value);
}

static void follow_into_call(Instrumenter *in, Trail *trail, LLVMValueRef call,
                             LLVMValueRef pointer)
{
    LLVMValueRef callee = ir_callee(call);
    for (unsigned i = 0; callee && i < LLVMCountParams(callee); i++)
        if (LLVMGetOperand(call, i) == pointer)
            follow(in, trail, LLVMGetParam(callee, i));
}

/* Whatever pointer is computed from a descriptor's, or read through one, is the texture unit's. */
static void unmark_reads(Instrumenter *in, Trail *trail)
{
    while (trail->pointers.count) {
        LLVMValueRef pointer = VEC_POP(trail->pointers);
        EACH_USE (use, pointer) {
            follow(in, trail, LLVMGetUser(use));
            follow_into_call(in, trail, LLVMGetUser(use), pointer);
        }
    }
    VEC_EACH (mark, trail->marks)
        ir_replace(*mark, mark_address(*mark));
}

/* A texture reference is a variable that holds the handle. */
static void unmark_reference(Instrumenter *in, LLVMValueRef handle)
{
    LLVMValueRef mark = LLVMIsALoadInst(handle) ? LLVMGetOperand(handle, 0) : NULL;
    if (mark && mark_site(in, mark) && LLVMIsAGlobalVariable(mark_address(mark)))
        ir_replace(mark, mark_address(mark));
}

void add_texture_events(Instrumenter *in)
{
    LLVMValueRef function = LLVMGetNamedFunction(in->ir->module, DESCRIPTOR);
    if (!function)
        return;
    Trail trail = {0};
    EACH_USE (use, function) {
        LLVMValueRef call = LLVMGetUser(use), handle = LLVMGetOperand(call, 0);
        ir_move_before(in->ir, call);
        if (!in->is_checking) {
            Site site = {.kind = SITE_TEXTURE, .place = place_of(in, call)};
            build_event(in, add_site(in, site), NULL, NULL);
        }
        LLVMValueRef descriptor = LLVMBuildIntToPtr(in->ir->builder, handle, in->ir->ptr, "");
        ir_replace(call, descriptor);
        unmark_reference(in, handle);
        follow(in, &trail, descriptor);
    }
    LLVMDeleteFunction(function);
    unmark_reads(in, &trail);
}
