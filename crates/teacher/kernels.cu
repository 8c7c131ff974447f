// The part of the network that works on points, forward and backward, and the teacher's inputs.
//
// A block of threads works on one position, in steps that `__syncthreads` parts. Without CUDA, a
// block is one thread, and a plain C++ compiler builds the same steps for the processor.

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __CUDACC__
#define FOR(i, n) for (int i = threadIdx.x; i < (n); i += blockDim.x)
#define INLINE __device__ __forceinline__
#define INLINE_MEMBER INLINE
#define KERNEL(name, Memory)                                                                       \
    INLINE void name##_block(const Job& job, int block, Memory& s);                                \
    __global__ __launch_bounds__(384) void name##_kernel(const __grid_constant__ Job job) {        \
        extern __shared__ __align__(16) char memory[];                                             \
        name##_block(job, blockIdx.x, *reinterpret_cast<Memory*>(memory));                         \
    }                                                                                              \
    extern "C" int name(const Job* job, int blocks, cudaStream_t stream) {                         \
        static cudaError_t error = cudaFuncSetAttribute(                                           \
            name##_kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Memory));           \
        name##_kernel<<<blocks, 384, sizeof(Memory), stream>>>(*job);                              \
        return error ? error : cudaGetLastError();                                                 \
    }                                                                                              \
    INLINE void name##_block(const Job& job, int block, Memory& s)
#else
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define INLINE static inline
#define INLINE_MEMBER
#define KERNEL(name, Memory)                                                                       \
    INLINE void name##_block(const Job& job, int block, Memory& s);                                \
    extern "C" int name(const Job* job, int blocks, void*) {                                       \
        static Memory memory;                                                                      \
        FOR(block, blocks) name##_block(*job, block, memory);                                      \
        return 0;                                                                                  \
    }                                                                                              \
    INLINE void name##_block(const Job& job, int block, Memory& s)
#include <algorithm>
#include <bit>
#include <utility>
using std::max, std::min;
struct float4 { float x, y, z, w; };
struct uint4 { uint32_t x, y, z, w; };
INLINE void __syncthreads() {}
template <class T> T atomicAdd(T* sum, T term) { return std::exchange(*sum, *sum + term); }
INLINE void atomicAdd(float4* s, float4 t) { *s = {s->x + t.x, s->y + t.y, s->z + t.z, s->w + t.w}; }
INLINE void atomicMax(int* most, int value) { *most = max(*most, value); }
template <class Byte, class F> uint32_t bytewise(uint32_t a, uint32_t b, F f) {
    uint32_t word = 0;
    FOR(i, 4) word |= uint32_t(uint8_t(f(Byte(a >> 8 * i), Byte(b >> 8 * i)))) << 8 * i;
    return word;
}
#define BYTEWISE(name, Byte, result)                                                               \
    INLINE uint32_t name(uint32_t x, uint32_t y) {                                                 \
        return bytewise<Byte>(x, y, [](int a, int b) { return result; });                          \
    }
BYTEWISE(__vaddss4, int8_t, max(-128, min(127, a + b)))
BYTEWISE(__vaddus4, uint8_t, min(255, a + b))
BYTEWISE(__vmaxs4, int8_t, max(a, b))
INLINE uint32_t __float_as_uint(float x) { return std::bit_cast<uint32_t>(x); }
#endif

constexpr int SIDE = 20, POINTS = SIDE * SIDE, REACH = 4, GRID = SIDE + 2 * REACH;
constexpr int WINDOW_ROWS = 7381, VIEW_ROWS = WINDOW_ROWS + 256, PARTS_OF_A_ROW = 12;
constexpr int PATCHES = SIDE / 2 + 2, TILES = PATCHES + 1;
constexpr int INPUTS = 128, MOVE_INPUTS = 96, OFFSETS = 28, DIRECTION = MOVE_INPUTS + 2 * OFFSETS;
constexpr int OWN_STONE = 0xee, OPPOSING_STONE = 0xff, NO_CHANCE = 255;
constexpr float ROW_SCALE = 32, LAYER_SCALE = 512, GATE_SCALE = 0.25f;
// Shared sums are integers, since only those have quick atomic operations.
constexpr float FIXED = 1 << 22;

struct Record {
    int16_t side, views[2], head, stones, plies_left, recent[2], win, draw, flags, spare[5];
    struct { uint8_t code, surprise; } cells[POINTS];
};

// `native.py` lists the same fields. Each kernel uses some of them.
struct Job {
    const Record* records;
    const uint8_t* shifts;  // Two bits for a position: whether its tiles start one point early.
    uint32_t* table;        // The rows of all views, four bytes to a word.
    const float* centre;
    float* inputs;
    uint8_t* summits;  // The patch that has each peak.
    const float* direction;
    float* errors;  // The gradient of each point's logit.
    float* to_direction;
    float* losses;  // The policy's divergence, whether its first choice is right, and its entropy.
    const float* to_inputs;
    float4* to_table;
    float* to_centre;
    const uint8_t* shapes;
    uint4* planes;
    const int32_t* parts_of_rows;
    float4* parts;
    const float4* floats;
};

// A point's 16 words are the summed features and the gates of the side to move, then the opponent's.
struct Points {
    uint32_t features[POINTS][17];  // The spare word avoids bank conflicts.
    uint16_t rows[POINTS][5][2];
    uint8_t grid[GRID * GRID];

    INLINE_MEMBER int feature(int point, int channel) const {
        return reinterpret_cast<const uint8_t*>(features[point])[channel];
    }
};

struct Patches : Points {
    uint32_t tiles[TILES][TILES][8], centres[PATCHES][PATCHES][8];
    float weights[32];

    INLINE_MEMBER int tile(int j, int i, int c) const {
        return reinterpret_cast<const uint8_t*>(tiles[j][i])[c];
    }
    INLINE_MEMBER int centre(int j, int i, int c) const {
        return reinterpret_cast<const uint8_t*>(centres[j][i])[c];
    }
    INLINE_MEMBER float patch(int j, int i, int c) const {
        int sum = tile(j, i, c) + tile(j, i + 1, c) + tile(j + 1, i, c) + tile(j + 1, i + 1, c);
        return sum + centre(j, i, c) * weights[c];
    }
};

struct Layout {
    int side, points, patches, left, top;

    INLINE_MEMBER Layout(const Job& job, int block)
        : side(job.records[block].side), points(side * side), patches(side / 2 + 2),
          left(job.shifts[block] & 1), top(job.shifts[block] >> 1 & 1) {}
    INLINE_MEMBER int y(int point) const { return side == 15 ? point / 15 : point / SIDE; }
    INLINE_MEMBER int x(int point) const { return point - side * y(point); }
    // Of the patch that has the point at its centre.
    INLINE_MEMBER int row(int point) const { return (y(point) + top + 1) / 2; }
    INLINE_MEMBER int column(int point) const { return (x(point) + left + 1) / 2; }
    // The point in a corner of the square that starts at these shifted coordinates, or -1.
    INLINE_MEMBER int corner(int row, int column, int corner) const {
        unsigned y = row + corner / 2 - top, x = column + corner % 2 - left;
        return x < unsigned(side) && y < unsigned(side) ? int(y * side + x) : -1;
    }
};

// The feature that a patch's channel sums. Its gate lies 16 further.
INLINE int summed(int channel) { return channel + (channel & 16); }

INLINE void find_features(const Job& job, const Record& record, const Layout& at, Points& s) {
    // A flank is a number in base three, with the digits 1 for free, 2 for own and 3 for opposing.
    FOR(i, GRID * GRID) {
        unsigned y = i / GRID - REACH, x = i % GRID - REACH, side = at.side;
        int code = x < side && y < side ? record.cells[y * side + x].code : -1;
        s.grid[i] = code < 0 ? 0 : code == OWN_STONE ? 2 : code == OPPOSING_STONE ? 3 : 1;
    }
    __syncthreads();
    FOR(i, at.points * 4) {
        int point = i / 4, line = i % 4;
        int step = line == 0 ? 1 : line == 1 ? GRID : line == 2 ? 1 + GRID : 1 - GRID;
        const uint8_t* centre = &s.grid[(at.y(point) + REACH) * GRID + at.x(point) + REACH];
        int flanks[2][2] = {}, stones = 0;
        for (int k = REACH; k > 0; k--)
            for (int end = 0; end < 2; end++) {
                int digit = centre[(end ? k : -k) * step];
                flanks[0][end] = 3 * flanks[0][end] + digit;
                flanks[1][end] = 3 * flanks[1][end] + (digit ^ digit >> 1);
                stones |= digit >> 1;
            }
        int code = *centre == 1 ? record.cells[point].code : 0;
        for (int viewer = 0; viewer < 2; viewer++) {
            int high = max(flanks[viewer][0], flanks[viewer][1]);
            int low = min(flanks[viewer][0], flanks[viewer][1]);
            s.rows[point][line][viewer] = stones && *centre == 1 ? high * (high + 1) / 2 + low : 0;
            int pair = viewer ? (code << 4 | code >> 4) & 255 : code;
            if (line == 0) s.rows[point][4][viewer] = code ? WINDOW_ROWS + pair : 0;
        }
    }
    __syncthreads();
    FOR(i, at.points * 16) {
        int point = i / 16, word = i % 16, viewer = word / 8;
        const uint32_t* table = job.table + record.views[viewer] * VIEW_ROWS * 8 + word % 8;
        uint32_t t[5], any = 0;
        for (int k = 0; k < 5; k++) {
            int row = s.rows[point][k][viewer];
            any |= t[k] = row ? table[row * 8] : 0;
        }
        if (any) any = __vaddss4(__vaddss4(__vaddss4(t[0], t[1]), __vaddss4(t[2], t[3])), t[4]);
        s.features[point][word] = __vmaxs4(any, 0);
    }
    __syncthreads();
}

INLINE void find_patches(const Job& job, const Record& record, const Layout& at, Patches& s) {
    find_features(job, record, at, s);
    auto square = [&](int row, int column, int word) {
        uint32_t sum = 0;
        for (int corner = 0; corner < 4; corner++) {
            int point = at.corner(row, column, corner);
            if (point >= 0) sum = __vaddus4(sum, s.features[point][word + (word & 4)]);
        }
        return sum;
    };
    FOR(n, (at.patches + 1) * TILES * 8) {
        int word = n % 8, i = n / 8 % TILES, j = n / 8 / TILES;
        s.tiles[j][i][word] = square(2 * j - 2, 2 * i - 2, word);
        if (i < PATCHES && j < PATCHES) s.centres[j][i][word] = square(2 * j - 1, 2 * i - 1, word);
    }
    FOR(c, 32) s.weights[c] = job.centre[record.views[c / 16] * 16 + c % 16];
    __syncthreads();
}

struct Pooling : Patches { int sums[INPUTS]; };

// The inputs of the first layer.
KERNEL(pool, Pooling) {
    const Layout at(job, block);
    FOR(i, INPUTS) s.sums[i] = 0;
    find_patches(job, job.records[block], at, s);
    FOR(n, at.side * 16) {
        int word = n % 16, y = n / 16;
        uint32_t even = 0, odd = 0;
        for (int x = 0; x < at.side; x++) {
            even += s.features[y * at.side + x][word] & 0x00ff00ff;
            odd += s.features[y * at.side + x][word] >> 8 & 0x00ff00ff;
        }
        for (int k = 0; k < 4; k++)
            atomicAdd(&s.sums[4 * word + k], int((k % 2 ? odd : even) >> (k & 2) * 8 & 0xffff));
    }
    FOR(n, at.patches * 32) {
        int c = n % 32, j = n / 32, squares = 0, peak = 0;
        for (int i = 0; i < at.patches; i++) {
            float patch = s.patch(j, i, c);
            squares += int(patch * patch / 512 + 0.5f);
            peak = max(peak, int(patch * 8 + 0.5f) * 256 + j * PATCHES + i);
        }
        atomicAdd(&s.sums[64 + c], squares);
        atomicMax(&s.sums[96 + c], peak);
    }
    __syncthreads();
    FOR(i, INPUTS) {
        job.inputs[block * INPUTS + i] = (s.sums[i] >> (i < 96 ? 0 : 8)) / LAYER_SCALE;
        if (i >= 96) job.summits[block * 32 + i - 96] = s.sums[i] & 255;
    }
}

struct Policy : Patches {
    float direction[DIRECTION], terms[POINTS][8], logits[POINTS];
    int to_direction[DIRECTION], count, top, likeliest, odds, chances, divergence, entropy;
    uint16_t moves[POINTS];
    uint8_t rows_of_moves[POINTS], columns_of_moves[POINTS];
};

INLINE int offset_class(const Layout& at, int point, int recent) {
    int dx = abs(at.x(point) - at.x(recent)), dy = abs(at.y(point) - at.y(recent));
    int far = max(dx, dy);
    return recent < 0 || far > 6 ? 0 : far * (far + 1) / 2 + min(dx, dy);
}

// The policy's cross-entropy, and its gradients by each logit and by the direction.
KERNEL(policy, Policy) {
    const Record& record = job.records[block];
    const Layout at(job, block);
    FOR(i, DIRECTION) s.direction[i] = job.direction[block * DIRECTION + i], s.to_direction[i] = 0;
    FOR(i, 1) s.count = s.odds = s.chances = s.divergence = s.entropy = s.likeliest = 0, s.top = INT32_MIN;
    find_patches(job, record, at, s);
    FOR(point, POINTS) {
        job.errors[block * POINTS + point] = 0;
        if (point >= at.points || !record.cells[point].surprise) continue;
        int k = atomicAdd(&s.count, 1);
        s.moves[k] = point, s.rows_of_moves[k] = at.row(point), s.columns_of_moves[k] = at.column(point);
    }
    __syncthreads();
    auto input = [&](int k, int channel) {
        if (channel < 64) return s.feature(s.moves[k], channel) / ROW_SCALE;
        int c = channel - 64, gate = s.feature(s.moves[k], summed(c) + 16);
        if (!gate) return 0.0f;
        return gate * s.patch(s.rows_of_moves[k], s.columns_of_moves[k], c) * (GATE_SCALE / ROW_SCALE / ROW_SCALE);
    };
    auto chance = [&](int k) {
        int surprise = record.cells[s.moves[k]].surprise;
        return surprise == NO_CHANCE ? 0.0f : expf((1 - surprise) / 16.0f);
    };
    auto offset = [&](int k, int ago) {
        return MOVE_INPUTS + ago * OFFSETS + offset_class(at, s.moves[k], record.recent[ago]);
    };
    FOR(n, s.count * 8) {
        float sum = 0;
#pragma unroll
        for (int step = 0; step < MOVE_INPUTS; step += 8)
            sum += input(n / 8, step + (n & 7)) * s.direction[step + (n & 7)];
        s.terms[n / 8][n % 8] = sum;
    }
    __syncthreads();
    FOR(k, s.count) {
        float logit = s.direction[offset(k, 0)] + s.direction[offset(k, 1)];
        for (int i = 0; i < 8; i++) logit += s.terms[k][i];
        s.logits[k] = logit;
        atomicMax(&s.top, int(floorf(logit * 1024)) * 512 + k);
        atomicMax(&s.likeliest, (NO_CHANCE - record.cells[s.moves[k]].surprise) * 512 + k);
    }
    __syncthreads();
    float top = (s.top >> 9) / 1024.0f;
    FOR(k, s.count) {
        atomicAdd(&s.odds, int(expf(s.logits[k] - top) * FIXED + 0.5f));
        atomicAdd(&s.chances, int(chance(k) * FIXED + 0.5f));
    }
    __syncthreads();
    FOR(k, s.count) {
        float surprise = top + logf(s.odds / FIXED) - s.logits[k];
        float target = chance(k) * FIXED / max(s.chances, 1);
        float error = s.chances ? expf(-surprise) - target : 0;
        if (target > 0) atomicAdd(&s.divergence, int(target * (logf(target) + surprise) * FIXED));
        atomicAdd(&s.entropy, int(expf(-surprise) * surprise * FIXED));
        job.errors[block * POINTS + s.moves[k]] = s.terms[k][0] = error;
        for (int ago = 0; ago < 2; ago++) atomicAdd(&s.to_direction[offset(k, ago)], int(error * FIXED));
    }
    __syncthreads();
    FOR(n, MOVE_INPUTS * 4) {
        float sum = 0;
        for (int k = n / MOVE_INPUTS; k < s.count; k += 4) sum += input(k, n % MOVE_INPUTS) * s.terms[k][0];
        atomicAdd(&s.to_direction[n % MOVE_INPUTS], int(sum * FIXED));
    }
    __syncthreads();
    FOR(i, DIRECTION) job.to_direction[block * DIRECTION + i] = s.to_direction[i] / FIXED;
    FOR(i, 3) {
        float is_right = (s.top & 511) == (s.likeliest & 511);
        job.losses[block * 3 + i] = i == 0 ? s.divergence / FIXED : i == 1 ? is_right : s.entropy / FIXED;
    }
}

struct Backward : Patches {
    float to_patches[PATCHES][PATCHES][32], to_inputs[INPUTS], direction[MOVE_INPUTS], errors[POINTS];
    float to_weights[PATCHES][32];
};

// Adds up the gradients of the rows and of the centres' weights.
KERNEL(backward, Backward) {
    const Record& record = job.records[block];
    const Layout at(job, block);
    FOR(i, INPUTS) s.to_inputs[i] = job.to_inputs[block * INPUTS + i];
    FOR(i, MOVE_INPUTS) s.direction[i] = job.direction[block * DIRECTION + i];
    FOR(i, at.points) s.errors[i] = job.errors[block * POINTS + i];
    find_patches(job, record, at, s);
    constexpr float POOL_SCALE = ROW_SCALE / LAYER_SCALE;
    FOR(n, at.patches * 32) {
        int c = n % 32, j = n / 32, summit = job.summits[block * 32 + c];
        float to_weight = 0;
        for (int i = 0; i < at.patches; i++) {
            float to = s.to_inputs[64 + c] * s.patch(j, i, c) * (2 * POOL_SCALE / 512), gated = 0;
            if (summit == j * PATCHES + i) to += s.to_inputs[96 + c] * 8 * POOL_SCALE;
            for (int corner = 0; corner < 4; corner++) {
                int point = at.corner(2 * j - 1, 2 * i - 1, corner);
                if (point >= 0) gated += s.errors[point] * s.feature(point, summed(c) + 16);
            }
            s.to_patches[j][i][c] = to += gated * s.direction[64 + c] * (GATE_SCALE / ROW_SCALE);
            to_weight += to * s.centre(j, i, c) / ROW_SCALE;
        }
        s.to_weights[j][c] = to_weight;
    }
    __syncthreads();
    FOR(c, 32) {
        float sum = 0;
        for (int j = 0; j < at.patches; j++) sum += s.to_weights[j][c];
        atomicAdd(&job.to_centre[record.views[c / 16] * 16 + c % 16], sum);
    }
    FOR(n, at.points * 16) {
        int point = n / 16, word = n % 16, viewer = word / 8;
        if (!s.features[point][word]) continue;
        int j = at.row(point), i = at.column(point);
        int tj = (at.y(point) + at.top) / 2, ti = (at.x(point) + at.left) / 2;
        float error = s.errors[point], to[4];
#pragma unroll
        for (int k = 0; k < 4; k++) {
            int channel = 4 * word + k, c = channel % 16 + 16 * viewer, feature = s.feature(point, channel);
            to[k] = 0;
            if (feature == 0 || feature == 127) continue;
            to[k] = s.to_inputs[channel] * POOL_SCALE + error * s.direction[channel];
            if (channel & 16) {
                to[k] += error * s.direction[64 + c] * s.patch(j, i, c) * (GATE_SCALE / ROW_SCALE);
                continue;
            }
            if (s.centre(j, i, c) < 255) to[k] += s.to_patches[j][i][c] * s.weights[c];
            if (s.tile(tj + 1, ti + 1, c) < 255)
                to[k] += s.to_patches[tj][ti][c] + s.to_patches[tj][ti + 1][c] +
                         s.to_patches[tj + 1][ti][c] + s.to_patches[tj + 1][ti + 1][c];
        }
        float4* table = job.to_table + record.views[viewer] * VIEW_ROWS * 8 + word % 8;
        for (int k = 0; k < 5; k++)
            if (int row = s.rows[point][k][viewer]) atomicAdd(table + row * 8, float4{to[0], to[1], to[2], to[3]});
    }
}

// The teacher's 128 inputs for each point, in bfloat16: the features, the lines' shapes, and the rest.
KERNEL(planes, Points) {
    const Record& record = job.records[block];
    const Layout at(job, block);
    find_features(job, record, at, s);
    FOR(n, at.points * 16) {
        int point = n / 16, group = n % 16, code = record.cells[point].code;
        bool is_free = code != OWN_STONE && code != OPPOSING_STONE;
        int own = is_free ? code % 16 : 0, opposing = is_free ? code / 16 : 0;
        // A bit for each shape in a group: dead, two, open two, three, open three, and four or more.
        int wanted = group == 8 ? 0x3 : group == 9 ? 0x10 : group == 10 ? 0x60 : group == 11 ? 0x80 : group == 12 ? 0x300 : 0x1c00;
        const float point_facts[8] = {
            float(code == OWN_STONE), float(code == OPPOSING_STONE), float(record.cells[point].surprise > 0),
            float(own >= 11), float(opposing >= 11), float(own == 8), float(opposing == 8), 1};
        uint32_t halves[8];
#pragma unroll
        for (int k = 0; k < 8; k++) {
            float value;
            if (group < 8) {
                value = s.feature(point, 8 * group + k) / ROW_SCALE;
            } else if (group < 14) {
                int row = s.rows[point][k % 4][k / 4];
                value = row && wanted >> job.shapes[record.views[k / 4] * WINDOW_ROWS + row] & 1;
            } else if (group == 14) {
                value = point_facts[k];
            } else {
                value = k < 6 ? record.views[0] == k : k == 6 ? at.side == SIDE : record.plies_left / 100.0f;
            }
            halves[k] = __float_as_uint(value) >> 16;
        }
        job.planes[size_t(block) * at.points * 16 + n] = uint4{
            halves[0] | halves[1] << 16, halves[2] | halves[3] << 16, halves[4] | halves[5] << 16, halves[6] | halves[7] << 16};
    }
}

constexpr int WORDS = 6 * VIEW_ROWS * 8, WORDS_A_BLOCK = 384;

// Adds its parts to each row of `floats`, and rounds it to bytes.
KERNEL(fold, char) {
    FOR(i, min(WORDS_A_BLOCK, WORDS - block * WORDS_A_BLOCK)) {
        int n = block * WORDS_A_BLOCK + i;
        float4 sum = job.floats[n];
        for (int k = 0; k < PARTS_OF_A_ROW; k++) {
            int part = job.parts_of_rows[n / 8 * PARTS_OF_A_ROW + k];
            if (part < 0) break;
            float4 term = job.parts[part * 8 + n % 8];
            sum = float4{sum.x + term.x, sum.y + term.y, sum.z + term.z, sum.w + term.w};
        }
        auto byte = [](float x) { return uint32_t(uint8_t(int(rintf(fminf(fmaxf(x * ROW_SCALE, -127), 127))))); };
        job.table[n] = byte(sum.x) | byte(sum.y) << 8 | byte(sum.z) << 16 | byte(sum.w) << 24;
    }
}

// Adds each row of `floats` to its parts.
KERNEL(unfold, char) {
    FOR(i, min(WORDS_A_BLOCK, WORDS - block * WORDS_A_BLOCK)) {
        int n = block * WORDS_A_BLOCK + i;
        float4 term = job.floats[n];
        if (term.x == 0 && term.y == 0 && term.z == 0 && term.w == 0) continue;
        for (int k = 0; k < PARTS_OF_A_ROW; k++) {
            int part = job.parts_of_rows[n / 8 * PARTS_OF_A_ROW + k];
            if (part >= 0) atomicAdd(&job.parts[part * 8 + n % 8], term);
        }
    }
}
