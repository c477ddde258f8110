/* error_text.c: the name of each status and its message. Programs print these and tests compare
 * what they print, so the messages are the ones that CUDA's runtime returns. */
#include "cudart/cudart.h"

typedef struct Status {
    cudaError_t code;
    const char *name, *message;
} Status;

#define STATUS(code, message) {code, #code, message}

static const Status statuses[] = {
    STATUS(cudaSuccess, "no error"),
    STATUS(cudaErrorInvalidValue, "invalid argument"),
    STATUS(cudaErrorMemoryAllocation, "out of memory"),
    STATUS(cudaErrorInitializationError, "initialization error"),
    STATUS(cudaErrorCudartUnloading, "driver shutting down"),
    STATUS(cudaErrorProfilerDisabled, "profiler disabled while using external profiling tool"),
    STATUS(cudaErrorProfilerNotInitialized,
           "profiler not initialized: call cudaProfilerInitialize()"),
    STATUS(cudaErrorProfilerAlreadyStarted, "profiler already started"),
    STATUS(cudaErrorProfilerAlreadyStopped, "profiler already stopped"),
    STATUS(cudaErrorInvalidConfiguration, "invalid configuration argument"),
    STATUS(cudaErrorInvalidPitchValue, "invalid pitch argument"),
    STATUS(cudaErrorInvalidSymbol, "invalid device symbol"),
    STATUS(cudaErrorInvalidHostPointer, "invalid host pointer"),
    STATUS(cudaErrorInvalidDevicePointer, "invalid device pointer"),
    STATUS(cudaErrorInvalidTexture, "invalid texture reference"),
    STATUS(cudaErrorInvalidTextureBinding, "texture is not bound to a pointer"),
    STATUS(cudaErrorInvalidChannelDescriptor, "invalid channel descriptor"),
    STATUS(cudaErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    STATUS(cudaErrorAddressOfConstant, "invalid address of constant"),
    STATUS(cudaErrorTextureFetchFailed, "fetch from texture failed"),
    STATUS(cudaErrorTextureNotBound, "cannot fetch from a texture that is not bound"),
    STATUS(cudaErrorSynchronizationError, "incorrect use of __syncthreads()"),
    STATUS(cudaErrorInvalidFilterSetting, "linear filtering not supported for non-float type"),
    STATUS(cudaErrorInvalidNormSetting, "read as normalized float not supported for data type"),
    STATUS(cudaErrorMixedDeviceExecution,
           "device emulation mode and device execution mode cannot be mixed"),
    STATUS(cudaErrorNotYetImplemented, "feature not yet implemented"),
    STATUS(cudaErrorMemoryValueTooLarge, "memory size or pointer value too large to fit in 32 bit"),
    STATUS(cudaErrorInsufficientDriver,
           "CUDA driver version is insufficient for CUDA runtime version"),
    STATUS(cudaErrorInvalidSurface, "invalid surface reference"),
    STATUS(cudaErrorDuplicateVariableName, "duplicate global variable looked up by string name"),
    STATUS(cudaErrorDuplicateTextureName, "duplicate texture looked up by string name"),
    STATUS(cudaErrorDuplicateSurfaceName, "duplicate surface looked up by string name"),
    STATUS(cudaErrorDevicesUnavailable, "CUDA-capable device(s) is/are busy or unavailable"),
    STATUS(cudaErrorIncompatibleDriverContext, "incompatible driver context"),
    STATUS(cudaErrorMissingConfiguration, "__global__ function call is not configured"),
    STATUS(cudaErrorPriorLaunchFailure, "unspecified launch failure in prior launch"),
    STATUS(cudaErrorLaunchMaxDepthExceeded, "launch would exceed maximum depth of nested launches"),
    STATUS(cudaErrorLaunchFileScopedTex, "launch failed because kernel uses unsupported, "
                                         "file-scoped textures (texture objects are supported)"),
    STATUS(cudaErrorLaunchFileScopedSurf, "launch failed because kernel uses unsupported, "
                                          "file-scoped surfaces (surface objects are supported)"),
    STATUS(cudaErrorSyncDepthExceeded, "cudaDeviceSynchronize failed because caller's grid depth "
                                       "exceeds cudaLimitDevRuntimeSyncDepth"),
    STATUS(cudaErrorLaunchPendingCountExceeded,
           "launch failed because launch would exceed cudaLimitDevRuntimePendingLaunchCount"),
    STATUS(cudaErrorInvalidDeviceFunction, "invalid device function"),
    STATUS(cudaErrorNoDevice, "no CUDA-capable device is detected"),
    STATUS(cudaErrorInvalidDevice, "invalid device ordinal"),
    STATUS(cudaErrorStartupFailure, "startup failure in cuda runtime"),
    STATUS(cudaErrorInvalidKernelImage, "device kernel image is invalid"),
    STATUS(cudaErrorDeviceUninitialized, "invalid device context"),
    STATUS(cudaErrorMapBufferObjectFailed, "mapping of buffer object failed"),
    STATUS(cudaErrorUnmapBufferObjectFailed, "unmapping of buffer object failed"),
    STATUS(cudaErrorNoKernelImageForDevice,
           "no kernel image is available for execution on the device"),
    STATUS(cudaErrorECCUncorrectable, "uncorrectable ECC error encountered"),
    STATUS(cudaErrorUnsupportedLimit, "limit is not supported on this architecture"),
    STATUS(cudaErrorDeviceAlreadyInUse,
           "exclusive-thread device already in use by a different thread"),
    STATUS(cudaErrorPeerAccessUnsupported,
           "peer access is not supported between these two devices"),
    STATUS(cudaErrorInvalidPtx, "a PTX JIT compilation failed"),
    STATUS(cudaErrorInvalidGraphicsContext, "invalid OpenGL or DirectX context"),
    STATUS(cudaErrorNvlinkUncorrectable,
           "uncorrectable NVLink error detected during the execution"),
    STATUS(cudaErrorJitCompilerNotFound, "PTX JIT compiler library not found"),
    STATUS(cudaErrorUnsupportedPtxVersion,
           "the provided PTX was compiled with an unsupported toolchain."),
    STATUS(cudaErrorInvalidSource, "device kernel image is invalid"),
    STATUS(cudaErrorFileNotFound, "file not found"),
    STATUS(cudaErrorSharedObjectSymbolNotFound, "shared object symbol not found"),
    STATUS(cudaErrorSharedObjectInitFailed, "shared object initialization failed"),
    STATUS(cudaErrorOperatingSystem, "OS call failed or operation not supported on this OS"),
    STATUS(cudaErrorInvalidResourceHandle, "invalid resource handle"),
    STATUS(cudaErrorIllegalState, "the operation cannot be performed in the present state"),
    STATUS(cudaErrorSymbolNotFound, "named symbol not found"),
    STATUS(cudaErrorNotReady, "device not ready"),
    STATUS(cudaErrorIllegalAddress, "an illegal memory access was encountered"),
    STATUS(cudaErrorLaunchOutOfResources, "too many resources requested for launch"),
    STATUS(cudaErrorLaunchTimeout, "the launch timed out and was terminated"),
    STATUS(cudaErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    STATUS(cudaErrorPeerAccessNotEnabled, "peer access has not been enabled"),
    STATUS(cudaErrorSetOnActiveProcess, "cannot set while device is active in this process"),
    STATUS(cudaErrorContextIsDestroyed, "context is destroyed"),
    STATUS(cudaErrorAssert, "device-side assert triggered"),
    STATUS(cudaErrorTooManyPeers, "peer mapping resources exhausted"),
    STATUS(cudaErrorHostMemoryAlreadyRegistered,
           "part or all of the requested memory range is already mapped"),
    STATUS(cudaErrorHostMemoryNotRegistered,
           "pointer does not correspond to a registered memory region"),
    STATUS(cudaErrorHardwareStackError, "hardware stack error"),
    STATUS(cudaErrorIllegalInstruction, "an illegal instruction was encountered"),
    STATUS(cudaErrorMisalignedAddress, "misaligned address"),
    STATUS(cudaErrorInvalidAddressSpace, "operation not supported on global/shared address space"),
    STATUS(cudaErrorInvalidPc, "invalid program counter"),
    STATUS(cudaErrorLaunchFailure, "unspecified launch failure"),
    STATUS(cudaErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    STATUS(cudaErrorNotPermitted, "operation not permitted"),
    STATUS(cudaErrorNotSupported, "operation not supported"),
    STATUS(cudaErrorSystemNotReady, "system not yet initialized"),
    STATUS(cudaErrorSystemDriverMismatch,
           "system has unsupported display driver / cuda driver combination"),
    STATUS(cudaErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
    STATUS(cudaErrorStreamCaptureInvalidated,
           "operation failed due to a previous error during capture"),
    STATUS(cudaErrorStreamCaptureMerge,
           "operation would result in a merge of separate capture sequences"),
    STATUS(cudaErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"),
    STATUS(cudaErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
    STATUS(cudaErrorStreamCaptureIsolation,
           "dependency created on uncaptured work in another stream"),
    STATUS(cudaErrorStreamCaptureImplicit,
           "operation would make the legacy stream depend on a capturing blocking stream"),
    STATUS(cudaErrorCapturedEvent,
           "operation not permitted on an event last recorded in a capturing stream"),
    STATUS(cudaErrorStreamCaptureWrongThread,
           "attempt to terminate a thread-local capture sequence from another thread"),
    STATUS(cudaErrorTimeout, "wait operation timed out"),
    STATUS(cudaErrorGraphExecUpdateFailure,
           "the graph update was not performed because it included changes which violated "
           "constraints specific to instantiated graph update"),
    STATUS(cudaErrorUnknown, "unknown error"),
    STATUS(cudaErrorApiFailureBase, "api failure base"),
};

static const Status *describe(cudaError_t code)
{
    static const Status unknown = {0, "unrecognized error code", "unrecognized error code"};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (statuses[i].code == code)
            return &statuses[i];
    return &unknown;
}

const char *cudaGetErrorName(cudaError_t code)
{
    return describe(code)->name;
}

const char *cudaGetErrorString(cudaError_t code)
{
    return describe(code)->message;
}
