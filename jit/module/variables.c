/* variables.c: describes a module's variables, and gives them their storage and initial values.
 * A value is read straight off its constant, as bytes and relocations: no code is generated. */
#include "jit/module/module.h"

#include "jit/module/names.h"

#include <inttypes.h>

/* As with cudaMalloc, a read a little past the end must not fault. */
enum { STORAGE_ALIGNMENT = 256, STORAGE_PADDING = 256 };

typedef struct Writer {
    Loader *loader;
    Variable *variable;
} Writer;

static char *bytes_at(Writer *writer, uint64_t offset)
{
    Variable *variable = writer->variable;
    if (!variable->initial)
        variable->initial = arena_alloc(&writer->loader->module->arena, variable->public.size);
    return variable->initial + offset;
}

static void write_number(Writer *writer, LLVMValueRef number, uint64_t offset)
{
    Ir *ir = &writer->loader->ir;
    uint64_t size = LLVMStoreSizeOfType(ir->layout, LLVMTypeOf(number));
    if (!LLVMIsAConstantInt(number))
        number = LLVMConstBitCast(number, LLVMIntTypeInContext(ir->context, 8 * size));
    for (uint64_t at = 0; at < size; at += sizeof(uint64_t)) {
        LLVMValueRef rest =
            LLVMBuildLShr(ir->builder, number, LLVMConstInt(LLVMTypeOf(number), 8 * at, false), "");
        uint64_t word =
            LLVMConstIntGetZExtValue(LLVMBuildIntCast2(ir->builder, rest, ir->i64, false, ""));
        memcpy(bytes_at(writer, offset + at), &word, MIN(size - at, sizeof word));
    }
}

/* Strips casts and constant offsets from an address, and adds the offsets up. */
static LLVMValueRef base_of(const Ir *ir, LLVMValueRef address, int64_t *offset)
{
    for (; LLVMIsAConstantExpr(address); address = LLVMGetOperand(address, 0)) {
        LLVMOpcode opcode = LLVMGetConstOpcode(address);
        if (opcode == LLVMAdd && LLVMIsAConstantInt(LLVMGetOperand(address, 1)))
            *offset += LLVMConstIntGetSExtValue(LLVMGetOperand(address, 1));
        else if (opcode == LLVMGetElementPtr ? !ir_add_constant_offset(ir, address, offset)
                                             : LLVMGetNumOperands(address) != 1)
            break;
    }
    return LLVMIsAGlobalAlias(address) ? LLVMAliasGetAliasee(address) : address;
}

static void write_address(Writer *writer, LLVMValueRef address, uint64_t offset)
{
    Loader *loader = writer->loader;
    Arena *arena = &loader->module->arena;
    Variable *variable = writer->variable;
    int64_t addend = 0;
    LLVMValueRef base = base_of(&loader->ir, address, &addend);
    bool is_function = LLVMIsAFunction(base);
    bool is_variable = LLVMIsAGlobalVariable(base) && !is_shared(base) && !LLVMIsDeclaration(base);
    bool is_number = LLVMIsAConstantInt(base) || LLVMIsNull(base);
    if (ir_size_of(&loader->ir, LLVMTypeOf(address)) != sizeof addend ||
        !(is_function || is_variable || is_number)) {
        diag_error(loader->diag, NOWHERE,
                   "the initial value of '%s' holds an address that is not known before a launch",
                   variable->public.readable);
        return;
    }
    if (LLVMIsAConstantInt(base))
        addend += LLVMConstIntGetSExtValue(base);
    memcpy(bytes_at(writer, offset), &addend, sizeof addend);
    if (!is_number)
        VEC_PUSH(arena, variable->relocations,
                 (Relocation){offset, arena_printf(arena, "%s%s", is_function ? ADDRESS_PREFIX : "",
                                                   ir_name(base))});
}

static void write_value(Writer *writer, LLVMValueRef value, uint64_t offset)
{
    if (LLVMIsNull(value) || LLVMIsUndef(value))
        return;
    const Ir *ir = &writer->loader->ir;
    LLVMTypeRef type = LLVMTypeOf(value);
    if (LLVMIsAConstantDataArray(value) && LLVMIsConstantString(value)) {
        size_t length;
        const char *text = LLVMGetAsString(value, &length);
        memcpy(bytes_at(writer, offset), text, length);
    } else if (ir_is_compound(type)) {
        for (unsigned i = 0; i < ir_member_count(type); i++)
            write_value(writer, LLVMGetAggregateElement(value, i),
                        offset + ir_member_offset(ir, type, i));
    } else if (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)) {
        write_number(writer, value, offset);
    } else {
        write_address(writer, value, offset);
    }
}

/* What the host may write to is no literal, even if device code sees it as constant. */
static JitSpace space_of(LLVMValueRef global, const Origin *origin)
{
    bool in_bank = LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == ADDRESS_SPACE_CONSTANT;
    bool is_exposed =
        LLVMIsExternallyInitialized(global) ||
        (in_bank && !origin->is_static && LLVMGetLinkage(global) == LLVMExternalLinkage);
    if (LLVMIsGlobalConstant(global) && !is_exposed)
        return JIT_SPACE_LITERAL;
    return in_bank ? JIT_SPACE_CONSTANT : JIT_SPACE_GLOBAL;
}

static void describe(Loader *loader, LLVMValueRef global)
{
    JitModule *module = loader->module;
    Arena *arena = &module->arena;
    Origin origin = images_origin(loader, global);
    Variable *variable = ARENA_NEW(arena, Variable);
    variable->symbol = arena_strdup(arena, ir_name(global));
    variable->is_static = origin.is_static;
    variable->public = (JitVariable){
        .name = origin.name,
        .readable = name_demangled(arena, origin.name),
        .image = origin.image,
        .size = ir_size_of(&loader->ir, LLVMGlobalGetValueType(global)),
        .alignment = ir_alignment_of(&loader->ir, global),
        .space = space_of(global, &origin),
    };
    write_value(&(Writer){loader, variable}, LLVMGetInitializer(global), 0);
    VEC_PUSH(arena, module->variables, variable);
    string_map_put(arena, &module->variable_of, variable->symbol, strlen(variable->symbol),
                   variable);
}

static bool says_managed(LLVMValueRef note)
{
    LLVMValueRef text = LLVMIsAGlobalVariable(note) ? LLVMGetInitializer(note) : NULL;
    size_t length;
    return text && LLVMIsAConstantDataArray(text) && LLVMIsConstantString(text) &&
           strncmp(LLVMGetAsString(text, &length), "managed", sizeof "managed") == 0;
}

/* The headers spell __managed__ as annotate("managed"). */
static void mark_managed(Loader *loader)
{
    LLVMValueRef list = LLVMGetNamedGlobal(loader->ir.module, "llvm.global.annotations");
    LLVMValueRef entries = list ? LLVMGetInitializer(list) : NULL;
    for (int i = 0; entries && i < LLVMGetNumOperands(entries); i++) {
        LLVMValueRef entry = LLVMGetOperand(entries, i);
        if (LLVMGetNumOperands(entry) < 2)
            continue;
        int64_t offset = 0;
        const char *symbol = ir_name(base_of(&loader->ir, LLVMGetOperand(entry, 0), &offset));
        Variable *variable = string_map_get(&loader->module->variable_of, symbol, strlen(symbol));
        if (variable && says_managed(base_of(&loader->ir, LLVMGetOperand(entry, 1), &offset)))
            variable->public.managed = true;
    }
}

static void check_constant_limit(Loader *loader)
{
    uint64_t limit = loader->input->max_constant;
    uint64_t *used = ARENA_ARRAY(&loader->scratch, uint64_t, loader->input->image_count);
    VEC_EACH (item, loader->module->variables) {
        const JitVariable *variable = &(*item)->public;
        if (variable->space != JIT_SPACE_CONSTANT)
            continue;
        uint64_t *total = &used[variable->image];
        *total = round_up(*total, variable->alignment) + variable->size;
        if (limit && *total > limit) {
            diag_error(loader->diag, NOWHERE,
                       "with '%s', the file uses %" PRIu64
                       " bytes of constant memory, and the limit is %" PRIu64,
                       variable->readable, *total, limit);
            return;
        }
    }
}

void variables_describe(Loader *loader)
{
    EACH_GLOBAL (global, loader->ir.module)
        if (!LLVMIsDeclaration(global) && !is_shared(global) && !is_bookkeeping(global))
            describe(loader, global);
    mark_managed(loader);
    check_constant_limit(loader);
}

/* calloc leaves the pages of a large variable untouched until they are used. */
static bool allocate(Variable *variable)
{
    uint64_t alignment = MAX(variable->public.alignment, STORAGE_ALIGNMENT);
    variable->storage = calloc(1, alignment + variable->public.size + STORAGE_PADDING);
    variable->public.address = (void *)round_up((uintptr_t)variable->storage, alignment);
    return variable->storage;
}

static void write_initial_value(const JitModule *module, const Variable *variable)
{
    char *bytes = variable->public.address;
    memcpy(bytes, variable->initial, variable->public.size);
    VEC_EACH (relocation, variable->relocations) {
        uintptr_t address;
        memcpy(&address, bytes + relocation->offset, sizeof address);
        address += (uintptr_t)module_resolve(module, relocation->symbol);
        memcpy(bytes + relocation->offset, &address, sizeof address);
    }
}

bool jit_module_initialize(JitModule *module, Diagnostics *diag)
{
    VEC_EACH (item, module->variables) {
        Variable *variable = *item;
        if (variable->public.address) {
            memset(variable->public.address, 0, variable->public.size);
        } else if (!allocate(variable)) {
            diag_error(diag, NOWHERE, "no memory for the %" PRIu64 " bytes of '%s'",
                       variable->public.size, variable->public.readable);
            return false;
        }
    }
    VEC_EACH (variable, module->variables)
        if ((*variable)->initial)
            write_initial_value(module, *variable);
    return true;
}
