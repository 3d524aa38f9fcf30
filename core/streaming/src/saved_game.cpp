// A saved game's bytes: "FFSG", then the version, the fields in the order of `transfer`, and a checksum of all before
// it. Each number is 8 bytes, least significant first, and a text or list starts with its length.
#include "saved_game.h"

#include "farfield/world/text.h"

#include <map>

namespace farfield::detail {
namespace {

constexpr std::string_view savedGameMagic = "FFSG";
constexpr std::uint64_t savedGameVersion = 1;
constexpr std::size_t numberSize = 8;

/// FNV-1a.
std::uint64_t checksumOf(std::span<const std::uint8_t> bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const std::uint8_t byte : bytes) {
        sum = (sum ^ byte) * 0x100000001b3;
    }
    return sum;
}

template <class Archive, class T>
void transfer(Archive& archive, T& value);

class SaveWriter {
public:
    std::vector<std::uint8_t> bytes{savedGameMagic.begin(), savedGameMagic.end()};

    void number(std::uint64_t value) {
        for (std::size_t byte = 0; byte < numberSize; ++byte) {
            bytes.push_back(static_cast<std::uint8_t>(value >> (8 * byte)));
        }
    }
    void text(const std::string& value) {
        number(value.size());
        bytes.insert(bytes.end(), value.begin(), value.end());
    }
    template <class Item>
    void list(std::vector<Item>& items) {
        number(items.size());
        for (Item& item : items) {
            transfer(*this, item);
        }
    }
    void check(bool /*valid*/) {}
};

/// Past the end, or after a value that cannot be, it reads zeros.
class SaveReader {
public:
    explicit SaveReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

    bool isComplete() const { return valid_ && rest_.empty(); }

    void number(std::uint64_t& value) {
        value = 0;
        int shift = 0;
        for (const std::uint8_t byte : take(numberSize)) {
            value |= std::uint64_t{byte} << std::exchange(shift, shift + 8);
        }
    }
    void text(std::string& value) {
        const std::span<const std::uint8_t> letters = take(length());
        value.assign(letters.begin(), letters.end());
    }
    template <class Item>
    void list(std::vector<Item>& items) {
        for (std::uint64_t left = length(); left > 0 && valid_; --left) {
            transfer(*this, items.emplace_back());
        }
    }
    void check(bool valid) { valid_ = valid_ && valid; }

private:
    std::uint64_t length() {
        std::uint64_t count = 0;
        number(count);
        return count;
    }
    std::span<const std::uint8_t> take(std::uint64_t count) {
        check(count <= rest_.size());
        const std::span<const std::uint8_t> taken = rest_.first(valid_ ? count : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::span<const std::uint8_t> rest_;
    bool valid_ = true;
};

// clang-format off
auto fieldsOf(Vec3& v) { return std::tie(v.x, v.y, v.z); }
auto fieldsOf(Bounds& v) { return std::tie(v.min, v.max); }
auto fieldsOf(EndlessCell& v) { return std::tie(v.row, v.column, v.layer); }
auto fieldsOf(CellBlock& v) { return std::tie(v.min, v.max); }
auto fieldsOf(TileMask& v) { return std::tie(v.key.layer, v.key.row, v.key.column, v.cells, v.level); }
auto fieldsOf(BlueprintChoice& v) { return std::tie(v.grouping, v.blueprint); }
auto fieldsOf(SavedCushion::Tier& v) { return std::tie(v.span, v.lods, v.lodsBehind); }
auto fieldsOf(SavedCushion& v) { return std::tie(v.grouping, v.blueprint, v.keyCell, v.keyBounds, v.tiers); }
auto fieldsOf(SavedKeepAlive& v) { return std::tie(v.keepAlive, v.declared, v.removed); }
auto fieldsOf(SavedScripts::Block& v) { return std::tie(v.numbers, v.priority, v.users); }
auto fieldsOf(SavedScripts::Change& v) { return std::tie(v.cells, v.priority, v.count); }
auto fieldsOf(SavedScripts& v) { return std::tie(v.grouping, v.lod, v.span, v.blocks, v.changes); }
auto fieldsOf(SavedGame::Region& v) { return std::tie(v.name, v.state); }
auto fieldsOf(SavedGame::Switch& v) { return std::tie(v.name, v.value); }
// clang-format on
auto fieldsOf(Player& v) {
    return std::tie(v.name, v.position, v.blueprints, v.tracked.all, v.tracked.groupings, v.heading, v.priority);
}
auto fieldsOf(KeepAlive& v) {
    return std::tie(v.name, v.grouping, v.lod, v.position, v.box, v.margin, v.priority);
}
auto fieldsOf(SavedPlayer& v) {
    return std::tie(v.player, v.velocity, v.coneHeading, v.anchor, v.jumped, v.movesOrigin, v.triggers, v.cushions);
}
auto fieldsOf(SavedGame& v) {
    return std::tie(v.players, v.keepAlives, v.scripts, v.regions, v.switches, v.rangeScale, v.origin, v.originDistance,
                    v.originStep);
}

/// Writes the value or reads it, so that the two cannot drift apart.
template <class Archive, class T>
void transfer(Archive& archive, T& value) {
    if constexpr (std::is_same_v<T, double>) {
        auto bits = std::bit_cast<std::uint64_t>(value);
        archive.number(bits);
        value = std::bit_cast<double>(bits);
        archive.check(std::isfinite(value));
    } else if constexpr (std::is_same_v<T, RegionState>) {
        auto bits = static_cast<std::uint64_t>(value);
        archive.number(bits);
        archive.check(bits <= static_cast<std::uint64_t>(RegionState::loaded));
        value = static_cast<RegionState>(static_cast<std::uint8_t>(bits));
    } else if constexpr (std::is_integral_v<T>) {
        auto bits = static_cast<std::uint64_t>(value);
        archive.number(bits);
        value = static_cast<T>(bits);
        archive.check(static_cast<std::uint64_t>(value) == bits);
        if constexpr (std::is_same_v<T, std::int64_t>) {
            archive.check(value >= -limits::index && value <= limits::index);
        }
    } else if constexpr (std::is_same_v<T, std::string>) {
        archive.text(value);
    } else if constexpr (requires { typename T::value_type; }) {
        archive.list(value);
    } else {
        std::apply([&archive](auto&... field) { (transfer(archive, field), ...); }, fieldsOf(value));
    }
}

bool isPossible(const SavedScripts& scripts) {
    const std::int64_t farthest = limits::index / std::max(scripts.span, 1) + 1;
    const CellBlock allowed{{-farthest, -farthest, -farthest}, {farthest, farthest, farthest}};
    std::map<EndlessCell, std::int64_t> sums;
    return std::ranges::all_of(scripts.blocks, [&](const SavedScripts::Block& block) {
        constexpr std::int64_t mostUsers = std::int64_t{1} << 56;
        return allowed.contains(block.numbers) && block.users > 0 &&
               (sums[block.numbers] += block.users) <= mostUsers && block.priority >= -limits::priority &&
               block.priority <= limits::priority;
    });
}

} // namespace

std::vector<std::uint8_t> encode(SavedGame game) {
    SaveWriter writer;
    writer.number(savedGameVersion);
    transfer(writer, game);
    writer.number(checksumOf(writer.bytes));
    return std::move(writer.bytes);
}

Result<SavedGame> decode(std::span<const std::uint8_t> bytes) {
    if (bytes.size() < savedGameMagic.size() + 2 * numberSize ||
        !std::ranges::equal(bytes.first(savedGameMagic.size()), savedGameMagic)) {
        return Error{"these bytes are not a saved game of Farfield's"};
    }
    const std::span<const std::uint8_t> summed = bytes.first(bytes.size() - numberSize);
    std::uint64_t checksum = 0;
    SaveReader(bytes.last(numberSize)).number(checksum);
    if (checksum != checksumOf(summed)) {
        return Error{"the saved game is damaged or cut short: its checksum is wrong"};
    }
    SaveReader reader(summed.subspan(savedGameMagic.size()));
    std::uint64_t version = 0;
    reader.number(version);
    if (version != savedGameVersion) {
        return Error{text::join("the saved game is of version ", version, ", and this Farfield reads version ",
                                savedGameVersion)};
    }
    SavedGame game;
    transfer(reader, game);
    if (!reader.isComplete() || !std::ranges::all_of(game.scripts, isPossible)) {
        return Error{"the saved game is damaged: it holds a value that cannot be"};
    }
    return game;
}

} // namespace farfield::detail
