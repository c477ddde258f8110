/* pointers.c: follows an address back to the variable, argument or value that it derives from. */
#include "jit/instrument/instrumenter.h"

enum { MAX_MERGES = 32, MAX_CHOICE_DEPTH = 4 };

static bool is_offset(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

static bool is_choice(LLVMValueRef value)
{
    return LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

static int first_option(LLVMValueRef choice)
{
    return LLVMIsASelectInst(choice) ? 1 : 0;
}

static bool add_constant_offset(const Ir *ir, LLVMValueRef gep, uint64_t *offset)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        if (!LLVMIsAConstantInt(LLVMGetOperand(gep, i)))
            return false;
        int64_t index = LLVMConstIntGetSExtValue(LLVMGetOperand(gep, i));
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            *offset += LLVMOffsetOfElement(ir->layout, type, index);
            type = LLVMStructGetTypeAtIndex(type, index);
            continue;
        }
        if (i > 1)
            type = LLVMGetElementType(type);
        *offset += index * ir_size_of(ir, type);
    }
    return true;
}

/* The pointer that `address` is a constant distance from. */
static LLVMValueRef constant_base(const Instrumenter *in, LLVMValueRef address, uint64_t *offset)
{
    for (;;) {
        uint64_t further = *offset;
        if (!mark_site(in, address) &&
            !(is_offset(address) && add_constant_offset(in->ir, address, &further)))
            return address;
        *offset = further;
        address = LLVMGetOperand(address, 0);
    }
}

static const JitParam *param_of(const Instrumenter *in, LLVMValueRef value)
{
    const JitKernel *kernel = &in->unit->kernel->public;
    for (uint32_t i = 0; LLVMIsAArgument(value) && i < kernel->param_count; i++)
        if (LLVMGetParam(in->unit->function, i) == value)
            return &kernel->params[i];
    return NULL;
}

/* Of a thread's variable, or of its copy of a struct that was passed to the kernel; else 0. */
static uint64_t local_size(const Instrumenter *in, LLVMValueRef pointer)
{
    if (LLVMIsAAllocaInst(pointer) && LLVMIsAConstantInt(LLVMGetOperand(pointer, 0)))
        return ir_size_of(in->ir, LLVMGetAllocatedType(pointer)) *
               LLVMConstIntGetZExtValue(LLVMGetOperand(pointer, 0));
    const JitParam *param = param_of(in, pointer);
    return param && param->kind == JIT_PARAM_STRUCT ? param->size : 0;
}

static bool stays_local(const Instrumenter *in, LLVMValueRef address, uint64_t offset,
                        uint64_t length, int depth)
{
    LLVMValueRef base = constant_base(in, address, &offset);
    if (!is_choice(base) || depth == MAX_CHOICE_DEPTH) {
        uint64_t size = local_size(in, base);
        return length <= size && offset <= size - length;
    }
    for (int i = first_option(base); i < LLVMGetNumOperands(base); i++)
        if (!stays_local(in, LLVMGetOperand(base, i), offset, length, depth + 1))
            return false;
    return true;
}

bool is_safely_local(const Instrumenter *in, LLVMValueRef address, LLVMValueRef length)
{
    if (!LLVMIsAConstantInt(length))
        return false;
    return LLVMIsNull(length) || stays_local(in, address, 0, LLVMConstIntGetZExtValue(length), 0);
}

static LLVMValueRef without_offsets(LLVMValueRef address)
{
    while (is_offset(address))
        address = LLVMGetOperand(address, 0);
    return address;
}

bool is_in_array_of_numbers(LLVMValueRef address)
{
    LLVMValueRef variable = without_offsets(address);
    if (!LLVMIsAGlobalVariable(variable) && !LLVMIsAAllocaInst(variable))
        return false;
    LLVMTypeRef whole = LLVMIsAAllocaInst(variable) ? LLVMGetAllocatedType(variable)
                                                    : LLVMGlobalGetValueType(variable);
    LLVMTypeRef element = whole;
    while (LLVMGetTypeKind(element) == LLVMArrayTypeKind)
        element = LLVMGetElementType(element);
    return element != whole && LLVMGetTypeKind(element) != LLVMStructTypeKind;
}

typedef struct Search {
    LLVMValueRef merges[MAX_MERGES];
    unsigned count;
    LLVMValueRef found;
} Search;

/* Whether all the ways back from `address` end at one pointer. */
static bool find_one_source(Search *search, LLVMValueRef address)
{
    LLVMValueRef base = without_offsets(address);
    if (LLVMIsUndef(base))
        return true;
    if (!is_choice(base)) {
        search->found = search->found ? search->found : base;
        return search->found == base;
    }
    for (unsigned i = 0; i < search->count; i++)
        if (search->merges[i] == base)
            return true;
    if (search->count == MAX_MERGES)
        return false;
    search->merges[search->count++] = base;
    for (int i = first_option(base); i < LLVMGetNumOperands(base); i++)
        if (!find_one_source(search, LLVMGetOperand(base, i)))
            return false;
    return true;
}

/* Only what is there from the function's start is sure to be at hand where the address is used. */
static LLVMValueRef root_pointer(LLVMValueRef address)
{
    Search search = {0};
    if (!find_one_source(&search, address) || !search.found)
        return without_offsets(address);
    bool is_at_hand = !LLVMIsAInstruction(search.found) || LLVMIsAAllocaInst(search.found);
    return is_at_hand ? search.found : without_offsets(address);
}

/* Inlining and SROA add endings, such as ".i" and ".sroa.0". */
static const char *source_name(Arena *arena, LLVMValueRef variable)
{
    const char *name = ir_name(variable);
    return arena_strndup(arena, name, strcspn(name, "."));
}

static void describe_global(Instrumenter *in, Root *root)
{
    const Kernel *kernel = in->unit->kernel;
    const char *symbol = ir_name(root->pointer);
    const Variable *variable = module_variable(kernel->public.module, symbol);
    if (variable && variable->public.space == JIT_SPACE_LITERAL) {
        root->private_size = variable->public.size;
    } else if (variable) {
        root->space = variable->public.space == JIT_SPACE_CONSTANT ? SPACE_CONSTANT : SPACE_GLOBAL;
        root->name = variable->public.readable;
    } else if (text_equal(symbol, DYNAMIC_SHARED_VARIABLE)) {
        root->space = SPACE_SHARED;
        root->name = kernel->public.shared_arrays[kernel->shared_symbols.count].name;
    }
    for (size_t i = 0; i < kernel->shared_symbols.count; i++) {
        if (text_equal(symbol, kernel->shared_symbols.items[i])) {
            root->space = SPACE_SHARED;
            root->name = kernel->public.shared_arrays[i].name;
        }
    }
}

/* The offset among the kernel's arguments of a pointer that is one, or is a member of one. */
static uint32_t param_offset(const Instrumenter *in, LLVMValueRef pointer)
{
    uint64_t offset = 0;
    bool is_loaded = LLVMIsALoadInst(pointer);
    const JitParam *param =
        param_of(in, is_loaded ? constant_base(in, LLVMGetOperand(pointer, 0), &offset) : pointer);
    bool fits = param && param->kind == (is_loaded ? JIT_PARAM_STRUCT : JIT_PARAM_POINTER) &&
                offset < param->size && offset + sizeof(void *) <= param->size;
    return fits ? param->offset + offset : NO_PARAM;
}

Root root_of(Instrumenter *in, LLVMValueRef address)
{
    LLVMValueRef pointer = root_pointer(address);
    Root root = {.pointer = pointer,
                 .param = param_offset(in, pointer),
                 .private_size = local_size(in, pointer)};
    if (root.private_size)
        root.name = source_name(in->arena, pointer);
    else if (LLVMIsAGlobalVariable(pointer))
        describe_global(in, &root);
    else if (root.param != NO_PARAM && !LLVMIsALoadInst(pointer))
        root.space = SPACE_GLOBAL;
    return root;
}
