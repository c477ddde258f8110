__kernel void to_grey(int n, __global const uchar *rgb, __global uchar *grey) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= n || y >= n) return;
    int i = y * n + x;
    grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

__kernel void blur(int n, __global const uchar *grey, __global uchar *out) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= n || y >= n) return;
    int sum = 0, count = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int col = x - 1; col <= x + 1; col++)
            if (row >= 0 && row < n && col >= 0 && col < n) {
                sum += grey[row * n + col];
                count++;
            }
    out[y * n + x] = sum / count;
}
