/* host.c: the host code that no source shows: launch stubs, and the constructor that hands the
 * device image to the runtime and then initializes the file's variables. */
#include "frontend/native/emit/emitter.h"

enum { FATBIN_MAGIC = 0x466243b1, FATBIN_VERSION = 1, DEFAULT_PRIORITY = 65535 };

/* A dim3 travels as an i64 and an i32. */
void define_launch_stub(Emitter *e, const Signature *signature)
{
    LLVMBuilderRef b = e->builder;
    Value list = new_slot(e, LLVMArrayType2(e->ptr, MAX(signature->count, 1)), 8, "arguments");
    unsigned next = 0;
    for (size_t i = 0; i < signature->count; i++) {
        Value home = receive_parameter(e, &signature->arguments[i], NULL, &next).pointer,
              index = constant_i64(e, i);
        LLVMBuildStore(b, home, LLVMBuildInBoundsGEP2(b, e->ptr, list, &index, 1, ""));
    }
    LLVMTypeRef dim3 =
        LLVMStructTypeInContext(e->context, (LLVMTypeRef[]){e->i64, e->i32}, 2, false);
    Value grid = new_slot(e, dim3, 8, "grid"), block = new_slot(e, dim3, 8, "block");
    Value shared = new_slot(e, e->i64, 8, "shared"), stream = new_slot(e, e->ptr, 8, "stream");
    CALL_SYMBOL(e, "__cudaPopCallConfiguration", e->i32, grid, block, shared, stream);

    Value arguments[8] = {e->frame.function};
    for (unsigned i = 0; i < 4; i++)
        arguments[1 + i] =
            LLVMBuildLoad2(b, i % 2 ? e->i32 : e->i64,
                           LLVMBuildStructGEP2(b, dim3, i < 2 ? grid : block, i % 2, ""), "");
    arguments[5] = list;
    arguments[6] = LLVMBuildLoad2(b, e->i64, shared, "");
    arguments[7] = LLVMBuildLoad2(b, e->ptr, stream, "");
    call_symbol(e, "cudaLaunchKernel", e->i32, arguments, COUNT_OF(arguments));
    LLVMBuildRetVoid(b);
}

static Value internal_global(Emitter *e, const char *name, Value data, const char *section)
{
    Value global = LLVMAddGlobal(e->module, LLVMTypeOf(data), name);
    LLVMSetInitializer(global, data);
    LLVMSetLinkage(global, LLVMInternalLinkage);
    LLVMSetAlignment(global, 8);
    LLVMSetGlobalConstant(global, section != NULL);
    if (section)
        LLVMSetSection(global, section);
    return global;
}

static Value begin_internal_function(Emitter *e, const char *name)
{
    Value function =
        LLVMAddFunction(e->module, name, LLVMFunctionType(e->void_type, NULL, 0, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    begin_function(e, function);
    return function;
}

static void end_internal_function(Emitter *e)
{
    LLVMBuildRetVoid(e->builder);
    end_function(e);
}

static Value text_pointer(Emitter *e, const char *text)
{
    return string_pointer(e, (Bytes){text, strlen(text)});
}

static void register_kernel(Emitter *e, Value handle, Function *kernel)
{
    Value name = text_pointer(e, kernel_symbol(e, kernel)), null = LLVMConstNull(e->ptr);
    CALL_SYMBOL(e, "__cudaRegisterFunction", e->i32, handle, function_pointer(e, kernel), name,
                name, constant_i32(e, -1), null, null, null, null, null);
}

/* Does what the constructor of texture<T> does: clamps each axis, and describes T's channels. */
static void construct_texture(Emitter *e, Value reference, const Type *texel)
{
    enum { CLAMP = 1, SIGNED = 0, UNSIGNED = 1, FLOAT = 2 };
    size_t channels = texel->kind == TYPE_RECORD ? texel->tag->members.count : 1;
    const Type *channel =
        texel->kind == TYPE_RECORD && channels ? texel->tag->members.items[0].type : texel;
    int32_t fields[] = {false, 0, CLAMP, CLAMP, CLAMP, 0, 0, 0, 0, 0};
    int32_t *format = fields + 5; /* textureReference's channelDesc */
    for (size_t i = 0; i < MIN(channels, 4); i++)
        format[i] = 8 * type_size(channel);
    format[4] = type_is_real(channel) ? FLOAT : type_is_signed(channel) ? SIGNED : UNSIGNED;
    Value bytes = LLVMConstStringInContext2(e->context, (char *)fields, sizeof fields, true);
    LLVMBuildStore(e->builder, bytes, reference);
}

static void register_variable(Emitter *e, Value handle, Variable *variable)
{
    Value shadow = global_pointer(e, variable),
          name = text_pointer(e, variable_symbol(e, variable));
    Value size = constant_i64(e, type_size(variable->type)), no = constant_i32(e, false);
    if (type_is_texture(variable->type)) {
        Type **arguments = variable->type->tag->arguments.items;
        construct_texture(e, shadow, arguments[0]);
        CALL_SYMBOL(e, "__cudaRegisterTexture", e->void_type, handle, shadow, name, name,
                    constant_i32(e, arguments[1]->number), constant_i32(e, arguments[2]->number),
                    no);
    } else if (variable->is_managed) {
        CALL_SYMBOL(e, "__cudaRegisterManagedVar", e->void_type, handle, shadow, name, name, size,
                    constant_i32(e, variable->align));
    } else {
        CALL_SYMBOL(e, "__cudaRegisterVar", e->void_type, handle, shadow, name, name, no, size,
                    constant_i32(e, variable->space == SPACE_CONSTANT), no);
    }
}

static void register_image(Emitter *e, Value saved_handle)
{
    Bytes image = e->unit->output->device_image;
    Value data = internal_global(
        e, "__cuda_fatbin", LLVMConstStringInContext2(e->context, image.data, image.size, true),
        ".nv_fatbin");
    Value fields[] = {constant_i32(e, FATBIN_MAGIC), constant_i32(e, FATBIN_VERSION), data,
                      LLVMConstNull(e->ptr)};
    Value wrapper = internal_global(
        e, "__cuda_fatbin_wrapper",
        LLVMConstStructInContext(e->context, fields, COUNT_OF(fields), false), ".nvFatBinSegment");
    Value handle = CALL_SYMBOL(e, "__cudaRegisterFatBinary", e->ptr, wrapper);
    LLVMBuildStore(e->builder, handle, saved_handle);
    VEC_EACH (function, e->program->functions)
        if ((*function)->flags & FUNCTION_KERNEL && has_definition(*function))
            register_kernel(e, handle, *function);
    VEC_EACH (variable, e->program->variables)
        if (is_registered(*variable))
            register_variable(e, handle, *variable);
    CALL_SYMBOL(e, "__cudaRegisterFatBinaryEnd", e->void_type, handle);
}

static Value define_destructor(Emitter *e, Value saved_handle)
{
    Value destructor = begin_internal_function(e, "__cuda_module_dtor");
    CALL_SYMBOL(e, "__cudaUnregisterFatBinary", e->void_type,
                LLVMBuildLoad2(e->builder, e->ptr, saved_handle, ""));
    end_internal_function(e);
    return destructor;
}

static void run_at_start(Emitter *e, Value constructor)
{
    Value fields[] = {constant_i32(e, DEFAULT_PRIORITY), constructor, LLVMConstNull(e->ptr)};
    Value entry = LLVMConstStructInContext(e->context, fields, COUNT_OF(fields), false);
    define_appended_list(e, "llvm.global_ctors", &entry, 1);
}

void emit_host_constructor(Emitter *e)
{
    Value handle = NULL, destructor = NULL;
    if (e->unit->is_cuda) {
        handle = internal_global(e, "__cuda_gpubin_handle", LLVMConstNull(e->ptr), NULL);
        destructor = define_destructor(e, handle);
    }
    run_at_start(e, begin_internal_function(e, "__cuda_module_ctor"));
    if (handle) {
        register_image(e, handle);
        CALL_SYMBOL(e, "atexit", e->i32, destructor);
    }
    VEC_EACH (item, e->program->variables) {
        Variable *variable = *item;
        if (variable->starts_late)
            emit_initializer(
                e, (Address){global_pointer(e, variable), variable->type, variable->align, NULL},
                variable->initializer);
    }
    end_internal_function(e);
}
