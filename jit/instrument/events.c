/* events.c: gives an event to each access, and to each operation that orders threads. It first
 * lists them all, since adding the checker's guards changes the graph. */
#include "jit/instrument/instrumenter.h"

enum { MAX_SEED_DEPTH = 6 };

/* ---- What gets an event ---- */

static bool reaches_exchange(LLVMValueRef value, int depth)
{
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAAtomicCmpXchgInst(user) && LLVMGetOperand(user, 1) == value)
            return true;
        bool passes_it_on = LLVMIsAPHINode(user) || LLVMIsACastInst(user);
        if (passes_it_on && depth < MAX_SEED_DEPTH && reaches_exchange(user, depth + 1))
            return true;
    }
    return false;
}

/* The one instruction that a mark on a scalar access belongs to, or NULL. */
static LLVMValueRef marked_access(LLVMValueRef mark)
{
    return LLVMGetFirstUse(mark) ? LLVMGetUser(LLVMGetFirstUse(mark)) : NULL;
}

/* A compare-and-swap loop starts from a plain read, as in CUDA's own guide. A stale value only
 * costs it one more turn, so that read is as good as atomic. */
static bool seeds_exchange(LLVMValueRef mark)
{
    LLVMValueRef load = marked_access(mark);
    return load && LLVMIsALoadInst(load) && reaches_exchange(load, 0);
}

static Site access_site(Instrumenter *in, LLVMValueRef mark)
{
    Site site = *mark_site(in, mark);
    LLVMValueRef length = mark_length(mark), access = marked_access(mark);
    uint64_t size = LLVMIsAConstantInt(length) ? LLVMConstIntGetZExtValue(length) : 0;
    site.size = size <= UINT32_MAX ? size : 0;
    site.width = site.size ? MIN(site.width, site.size & -site.size) : 1;
    if (seeds_exchange(mark))
        site.order = ORDER_ATOMIC;
    site.reads = site.kind != SITE_STORE && !site.merges_bits &&
                 !(access && LLVMIsAAtomicRMWInst(access) && !LLVMGetFirstUse(access) &&
                   LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpXchg);
    site.writes = site.kind != SITE_LOAD;

    Root root = root_of(in, mark_address(mark));
    site.space = root.space;
    site.param = root.param;
    site.name = add_text(in, root.name);
    if (root.private_size) {
        site.kind = SITE_OVERRUN;
        site.size = root.private_size;
    }
    return site;
}

/* Whether a pointer into a variable goes anywhere but straight into an access. */
static bool is_handed_around(const Instrumenter *in, LLVMValueRef pointer)
{
    EACH_USE (use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        bool is_access = mark_site(in, user) || LLVMIsALoadInst(user) ||
                         LLVMIsAMemIntrinsic(user) ||
                         (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer);
        if (LLVMIsAGetElementPtrInst(user) ? is_handed_around(in, user) : !is_access)
            return true;
    }
    return false;
}

static bool find_site(Instrumenter *in, LLVMValueRef instruction, Site *site)
{
    Builtin builtin = builtin_of(instruction);
    *site = (Site){.param = NO_PARAM};
    if (mark_site(in, instruction)) {
        *site = access_site(in, instruction);
        return true;
    }
    if (builtin_effect(builtin) == EFFECT_BLOCK && builtin != BUILTIN_EXIT) {
        site->kind = SITE_BARRIER;
        site->barrier = OTHER_BARRIERS;
    } else if (!in->is_checking && is_texture_fetch(ir_callee(instruction))) {
        site->kind = SITE_TEXTURE;
    } else if (in->is_checking && builtin_effect(builtin) == EFFECT_WARP) {
        site->kind = SITE_WARP;
        site->is_shuffle = builtin == BUILTIN_SHUFFLE;
    } else if (in->is_checking && LLVMIsAFenceInst(instruction)) {
        site->kind = SITE_FENCE;
        site->is_device_wide = !LLVMIsAtomicSingleThread(instruction);
    } else if (in->is_checking && LLVMIsAAllocaInst(instruction) &&
               is_handed_around(in, instruction)) {
        Root root = root_of(in, instruction);
        site->kind = SITE_LOCAL;
        site->size = root.private_size;
        site->name = add_text(in, root.name);
    } else {
        return false;
    }
    site->place = place_of(in, instruction);
    return true;
}

/* An atomic with release order is a fence and a relaxed atomic in one. */
static bool releases(LLVMValueRef access)
{
    if (!LLVMIsAStoreInst(access) && !LLVMIsAAtomicRMWInst(access) &&
        !LLVMIsAAtomicCmpXchgInst(access))
        return false;
    return (LLVMIsAAtomicCmpXchgInst(access)
                ? LLVMGetCmpXchgSuccessOrdering(access)
                : LLVMGetOrdering(access)) >= LLVMAtomicOrderingRelease;
}

static void find_probes(Instrumenter *in, const Cfg *cfg, Probes *probes)
{
    for (unsigned i = 0; i < cfg->count; i++) {
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block) {
            Site site;
            if (!find_site(in, instruction, &site))
                continue;
            LLVMValueRef access = site_is_access(&site) ? marked_access(instruction) : NULL;
            if (in->is_checking && access && releases(access)) {
                Site fence = {.kind = SITE_FENCE, .place = site.place, .is_device_wide = true};
                VEC_PUSH(in->arena, *probes, (Probe){instruction, add_site(in, fence)});
            }
            /* What a function that was not inlined is followed by is not known. */
            site.reaches = site.ahead = UINT64_MAX;
            VEC_PUSH(in->arena, *probes, (Probe){instruction, add_site(in, site)});
        }
    }
}

/* ---- The events ---- */

static void add_access_event(Instrumenter *in, Probe probe, bool has_fences)
{
    Site site = in->sites.items[probe.site];
    LLVMValueRef mark = probe.instruction, address = mark_address(mark);
    LLVMValueRef second = !site.size        ? mark_length(mark)
                          : in->is_checking ? root_of(in, address).pointer
                                            : NULL;
    LLVMValueRef verdict = build_event(in, probe.site, address, second);
    if (!in->is_checking)
        return;
    LLVMValueRef allowed = LLVMBuildIsNotNull(in->ir->builder, verdict, "allowed");
    if (has_fences && site.order != ORDER_PLAIN && site.kind != SITE_STORE && marked_access(mark)) {
        ir_move_before(in->ir, LLVMGetNextInstruction(marked_access(mark)));
        build_event(in, add_site(in, (Site){.kind = SITE_ACQUIRE}), address, NULL);
    }
    guard_marked_access(in, mark, allowed);
}

/* The code tests a private variable's bounds itself, so that the test can be optimized away. */
static void add_overrun_event(Instrumenter *in, Probe probe)
{
    Ir *ir = in->ir;
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef mark = probe.instruction, length = mark_length(mark);
    Root root = root_of(in, mark_address(mark));
    LLVMValueRef size = ir_i64(ir, (int64_t)root.private_size);
    LLVMValueRef offset = LLVMBuildPtrDiff2(b, ir->i8, mark_address(mark), root.pointer, "offset");
    LLVMValueRef overruns = LLVMBuildOr(
        b, LLVMBuildICmp(b, LLVMIntUGT, length, size, ""),
        LLVMBuildICmp(b, LLVMIntUGT, offset, LLVMBuildSub(b, size, length, ""), ""), "");
    LLVMValueRef allowed = LLVMBuildNot(b, overruns, "allowed");
    build_if(ir, mark, overruns);
    build_event(in, probe.site, offset, length);
    guard_marked_access(in, mark, allowed);
}

static void add_event(Instrumenter *in, Probe probe, bool has_fences)
{
    LLVMValueRef instruction = probe.instruction;
    const Site *site = &in->sites.items[probe.site];
    ir_move_before(in->ir, instruction);
    if (site_is_access(site)) {
        add_access_event(in, probe, has_fences);
    } else if (site->kind == SITE_OVERRUN) {
        if (in->is_checking)
            add_overrun_event(in, probe);
    } else if (site->kind == SITE_WARP) {
        build_event(in, probe.site, LLVMGetOperand(instruction, 0),
                    site->is_shuffle ? LLVMGetOperand(instruction, 2) : NULL);
    } else if (site->kind == SITE_LOCAL) {
        unit_move_to_start(in->unit,
                           LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
        build_event(in, probe.site, instruction, NULL);
    } else {
        build_event(in, probe.site, NULL, NULL);
    }
}

static Probes find_all_probes(Instrumenter *in)
{
    const Cfg *kernel = cfg_build(in->arena, in->unit->function);
    Probes probes = {0};
    find_probes(in, kernel, &probes);
    relate_to_barriers(in, kernel, probes);
    size_t kernels_own = probes.count;
    EACH_FUNCTION (function, in->ir->module)
        if (is_watched(function) && function != in->unit->function)
            find_probes(in, cfg_build(in->arena, function), &probes);
    if (probes.count == kernels_own)
        find_undisturbed_loads(in, kernel, probes);
    return probes;
}

void add_events(Instrumenter *in)
{
    Probes all = find_all_probes(in);
    bool has_fences = false, has_unknown_pointers = false;
    VEC_EACH (site, in->sites) {
        has_fences |= site->kind == SITE_FENCE;
        has_unknown_pointers |= site_is_access(site) && site->space == SPACE_ANY;
    }
    VEC_EACH (probe, all)
        if (has_unknown_pointers || in->sites.items[probe->site].kind != SITE_LOCAL)
            add_event(in, *probe, has_fences);
    remove_marks(in);
}
