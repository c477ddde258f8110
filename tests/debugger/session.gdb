# A debugging session on squares.cu, with what gdb must answer.
set breakpoint pending on

# Host code has its variables too.
break squares.cu:26
run
print blocks
# CHECK: $1 = 4

# A breakpoint set before the launch stops in it, and not in the host's stub.
tbreak squares.cu:9
continue
print threadIdx
# CHECK: $2 = {x = 0, y = 0, z = 0}

# A condition picks one thread.
break squares.cu:9 if threadIdx.x == 5 && blockIdx.x == 2
continue
backtrace 2
print product
# CHECK: #0 {{.*}}square (value=133)
# CHECK: #1 {{.*}}squares (out={{.*}}, bias=7) at {{.*}}squares.cu:17
# CHECK: $3 = 17689

# A thread keeps its variables across a barrier, and sees what the others wrote.
break squares.cu:19 if i == 137
continue
print threadIdx.x
print blockDim.x * gridDim.x
print half
print tile[63]
print bonus
# CHECK: $4 = 9
# CHECK: $5 = 256
# CHECK: $6 = 68.5
# CHECK: $7 = 36510
# CHECK: $8 = {11, 22}

delete
continue
# CHECK: result 3998
# CHECK: exited normally
