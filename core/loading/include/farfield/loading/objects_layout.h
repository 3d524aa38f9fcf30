#pragma once

#include "farfield/world/object_index.h"

#include <bit>
#include <cstring>

// The bytes of an export's objects file, which docs/export.md specifies: a header, records of objects, and an index.
namespace farfield::baked {

static_assert(std::endian::native == std::endian::little, "numbers are copied to and from the file byte for byte");

inline constexpr std::array<char, 8> magic{'F', 'A', 'R', 'F', 'O', 'B', 'J', 'S'};
inline constexpr std::uint32_t version = 1;

struct Header {
    std::array<char, 8> magic = baked::magic;
    std::uint32_t version = baked::version;
    std::uint32_t reserved = 0;
    std::uint64_t indexOffset = 0;
    std::uint64_t indexSize = 0;
    /// The index has a hash of each cell's objects, so this stands for the whole file. The export repeats it.
    std::uint64_t indexChecksum = 0;
    /// The checksum of the members above.
    std::uint64_t checksum = 0;
};
static_assert(sizeof(Header) == 48);

// The flags of an asset.
inline constexpr unsigned hasDiskBytes = 1;
inline constexpr unsigned hasSize = 2;
// The flags of an object.
inline constexpr unsigned onGround = 1;
inline constexpr unsigned hasRotation = 2;
inline constexpr unsigned hasScale = 4;
inline constexpr unsigned hasBounds = 8;

std::uint64_t checksumOf(const Header& header);
std::uint64_t checksumOf(std::string_view bytes, std::uint64_t seed = 0);
/// Differs if a grouping would sort its objects differently.
std::uint64_t checksumOf(const ObjectLayout& layout);
/// Sixteen hexadecimal digits, as in an export's `objects_checksum`.
std::string checksumText(std::uint64_t checksum);

/// Appends the file's kinds of value to `bytes`.
struct Writer {
    template <class T>
    void fixed(const T& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
    }
    /// Seven bits in each byte, the lowest first.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) {
            bytes += static_cast<char>((value & 0x7F) | 0x80);
        }
        bytes += static_cast<char>(value);
    }
    void text(std::string_view value) {
        number(value.size());
        bytes += value;
    }

    std::string bytes;
};

/// Reads what a Writer wrote. After a fault it gives only zeros, so a caller needs to check `failed` only at the end.
class Reader {
public:
    explicit Reader(std::string_view bytes) : next_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    bool failed() const { return failed_; }
    /// Whether all the bytes were read, without a fault.
    bool finished() const { return !failed_ && next_ == end_; }
    bool require(bool condition) {
        if (!condition) {
            failed_ = true;
            next_ = end_;
        }
        return condition;
    }

    template <class T>
    T fixed() {
        T value{};
        if (require(left() >= sizeof(T))) {
            std::memcpy(&value, next_, sizeof(T));
            next_ += sizeof(T);
        }
        return value;
    }
    std::uint64_t number(std::uint64_t max) {
        std::uint64_t value = 0;
        for (int shift = 0; require(next_ != end_ && shift < 63); shift += 7) {
            const auto byte = static_cast<unsigned char>(*next_++);
            value |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) {
                return require(value <= max) ? value : 0;
            }
        }
        return 0;
    }
    /// A position in a list of this length.
    int index(std::size_t length) { return require(length > 0) ? static_cast<int>(number(length - 1)) : 0; }
    /// The length of a list whose items take at least `itemSize` bytes each, so it is safe to reserve.
    std::size_t count(std::size_t itemSize = 1) {
        const std::size_t value = number(left());
        return require(value * itemSize <= left()) ? value : 0;
    }
    std::string_view text() {
        const std::size_t size = count();
        next_ += size;
        return {next_ - size, size};
    }

private:
    std::size_t left() const { return end_ - next_; }

    const char* next_;
    const char* end_;
    bool failed_ = false;
};

/// The cells of a set in which its LOD keeps any objects.
struct SetCells {
    SetCells(const ObjectIndex& index, int lod, std::span<const GridCell> cells);

    /// Whether the LOD drops most of their objects, so that the set is worth an extract: a record of just its own.
    bool wantsExtract() const { return objects > 2 * kept; }
    /// Names the extract by what it is made of, so that it is never used for a set whose span or disabled cells have
    /// changed since. `hashes` are those of the file's cells.
    std::uint64_t key(std::span<const std::uint64_t> hashes) const;
    /// Moves those of a cell's objects that the LOD keeps to the end of `into`.
    void moveKept(std::span<PlacedObject> all, std::vector<PlacedObject>& into) const;

    double minSize = 0;
    /// Positions in the index's `cells`.
    std::vector<std::size_t> positions;
    std::size_t objects = 0;
    std::size_t kept = 0;
};

/// The objects in a record, once it is decompressed. `nullopt` if the bytes are not such a list.
std::optional<std::vector<PlacedObject>> decodeObjects(std::string_view bytes, std::size_t assets, std::size_t columns);
std::string encodeObjects(std::span<const PlacedObject> objects);

} // namespace farfield::baked
