#include "field_reader.h"

#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_fields.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

using namespace fields;
using text::quote;
using yaml::Node;

class Reader {
public:
    explicit Reader(Dialect dialect) : dialect_(dialect) {}

    ReadFaults faults;

    template <class T>
    void read(const Node& node, T& record, Record) {
        if (node.kind != Node::Kind::null && !expect(node, Node::Kind::mapping, "a mapping of keys to values")) {
            return;
        }
        std::vector<std::string_view> keys;
        describe(Of<T>{}, [&](const Field& field, auto, auto) { keys.push_back(field.key); });
        if (std::is_same_v<T, Region> && dialect_ == Dialect::exported) {
            keys.emplace_back("resolved");
        }
        const std::vector<std::string_view> misspelt = checkKeys(node, keys);
        describe(Of<T>{}, [&]<class Kind>(const Field& field, auto member, Kind kind) {
            path_.emplace_back(field.key);
            key_ = field.key;
            // A forgotten figure must not switch a limit off.
            constexpr bool isFigure = std::is_same_v<Kind, Integer> || std::is_same_v<Kind, Number> ||
                                      std::is_same_v<Kind, Size> || std::is_same_v<Kind, Duration> ||
                                      std::is_same_v<Kind, Throughput>;
            if (const Node::Entry* entry = isFigure ? node.find(field.key) : nullptr;
                entry != nullptr && entry->value->blank) {
                fail(*entry->key, quote(field.key) + " has no value; give it one, or remove the key");
            } else if (const Node* value = valueOf(node, field, misspelt, isOptional(record.*member))) {
                this->readValue(*value, record.*member, kind);
            }
            path_.pop_back();
        });
    }

private:
    template <class T>
    static constexpr bool isOptional(const T& value) {
        return requires { value.has_value(); };
    }

    template <class T, class Kind>
    void readValue(const Node& node, T& value, Kind kind) {
        if constexpr (requires { value.has_value(); }) {
            if (node.kind != Node::Kind::null) {
                const std::size_t faultsBefore = faults.diagnostics.size();
                read(node, value.emplace(), kind);
                if (node.kind == Node::Kind::scalar && faults.diagnostics.size() > faultsBefore) {
                    value.reset(); // or a budget that cannot be read would be a budget of 0
                }
            }
        } else {
            read(node, value, kind);
        }
    }

    /// Returns the known keys that were suggested for unknown ones.
    std::vector<std::string_view> checkKeys(const Node& node, std::vector<std::string_view>& keys) {
        if (path_.empty()) {
            keys.emplace_back("format");
        }
        std::vector<std::string_view> suggested;
        for (const Node::Entry& entry : node.entries) {
            const std::string& key = entry.key->text;
            if (key.starts_with("x-") || std::find(keys.begin(), keys.end(), key) != keys.end()) {
                continue;
            }
            std::string advice;
            std::string_view suggestion;
            if (entry.value->kind == Node::Kind::null && !key.empty() && key[0] >= '0' && key[0] <= '9') {
                advice = "if this is the end of a number, write decimals with a point, not a comma";
            } else if (key.find(':') != std::string::npos) {
                advice = "put a space after the ':'";
            } else {
                suggestion = suggested.emplace_back(text::nearest(key, keys));
                advice = "did you mean " + quote(suggestion) + "?";
            }
            Diagnostic& fault = faults.diagnostics.emplace_back(
                errorAt(*entry.key, text::join("unknown key ", entry.key->description(), "; ", advice)));
            fault.unknownKey = true;
            fault.path = path_;
            fault.path.push_back(key);
            fault.suggestion = suggestion;
        }
        return suggested;
    }

    /// Null where the default stands, which is also what an empty value means.
    const Node* valueOf(const Node& record, const Field& field, const std::vector<std::string_view>& misspelt,
                        bool mayBeNull) {
        const Node::Entry* entry = record.find(field.key);
        if (entry != nullptr && entry->value->kind != Node::Kind::null) {
            return entry->value;
        }
        if (entry == nullptr && std::find(misspelt.begin(), misspelt.end(), field.key) != misspelt.end()) {
            faults.unread.insert(path_);
        } else if (field.presence == required && (entry == nullptr || !mayBeNull)) {
            fail(entry != nullptr ? *entry->key : record,
                 text::join(quote(field.key), entry != nullptr ? " needs a value: " : " is missing: ",
                            text::lowerCase(field.help.substr(0, 1)), field.help.substr(1)));
        }
        return nullptr;
    }

    template <class T, class Kind>
    void read(const Node& node, std::vector<T>& list, ListOf<Kind> kind) {
        if (!expect(node, Node::Kind::list, "a list")) {
            return;
        }
        const std::string_view key = key_;
        list.resize(node.entries.size());
        for (std::size_t place = 0; place < list.size(); ++place) {
            path_.push_back(std::to_string(place));
            key_ = key;
            [[maybe_unused]] const std::size_t faultsBefore = faults.diagnostics.size();
            readValue(*node.entries[place].value, list[place], kind.item);
            if constexpr (requires { list[place].lineage; }) {
                const Node& item = *node.entries[place].value;
                const auto isOwn = [](const Node::Entry& entry) {
                    return entry.key != nullptr && entry.key->text.starts_with("x-");
                };
                list[place].lineage = {static_cast<int>(place),
                                       item.commented || std::any_of(item.entries.begin(), item.entries.end(), isOwn) ||
                                           faults.diagnostics.size() > faultsBefore};
            }
            path_.pop_back();
        }
    }

    template <class T, class Parsed>
    void parse(const Node& node, T& value, Result<Parsed> (*parser)(std::string_view)) {
        if (expect(node, Node::Kind::scalar, "a single value")) {
            if (const Result<Parsed> parsed = parser(node.text)) {
                value = *parsed;
            } else {
                fail(node, text::join(quote(key_), ": ", parsed.error().message));
            }
        }
    }

    void read(const Node& node, bool& value, Flag) { parse(node, value, parseFlag); }
    void read(const Node& node, double& value, Number) { parse(node, value, parseNumber); }
    void read(const Node& node, std::int64_t& value, Integer) { parse(node, value, parseInteger); }
    void read(const Node& node, Bytes& value, Size) { parse(node, value, parseSize); }
    void read(const Node& node, Bytes& value, Throughput) { parse(node, value, parseThroughput); }
    void read(const Node& node, Time& value, Duration) { parse(node, value, parseTime); }

    void read(const Node& node, std::string& value, Name) { read(node, value, Text{}); }

    void read(const Node& node, IndexRange& value, Range) {
        dialect_ == Dialect::exported&& node.kind == Node::Kind::mapping ? read(node, value, Record{})
                                                                         : parse(node, value, parseRange);
    }

    void read(const Node& node, int& value, Integer kind) {
        std::int64_t wide = value;
        parse(node, wide, parseInteger);
        if (wide < INT32_MIN || wide > INT32_MAX) {
            fail(node, text::join(quote(key_), " is ", wide, ", past the limit of ", wide < 0 ? kind.min : kind.max));
        } else {
            value = static_cast<int>(wide);
        }
    }

    void read(const Node& node, std::string& value, Text) {
        if (expect(node, Node::Kind::scalar, "a text; put it in quotes if it holds punctuation")) {
            value = node.text;
        }
    }

    std::optional<std::size_t> choose(const Node& node, std::span<const std::string_view> words) {
        const auto word = std::find(words.begin(), words.end(), text::lowerCase(node.text));
        if (word == words.end()) {
            fail(node, text::join(quote(key_), " must be ", text::alternatives(words), ", not ", node.description()));
            return std::nullopt;
        }
        return word - words.begin();
    }

    template <class T, std::size_t count>
    void read(const Node& node, T& value, const Choice<count>& kind) {
        if (const std::optional<std::size_t> place = choose(node, kind.words)) {
            value = static_cast<T>(*place);
        }
    }

    void read(const Node& node, Vec3& value, Position) {
        if (!expect(node, Node::Kind::list, "a position such as [100, 0, 250]")) {
            return;
        }
        if (node.entries.size() != 3) {
            fail(node, text::join(quote(key_), " needs three numbers, [x, y, z], not ", node.entries.size(),
                                  node.entries.size() > 3 ? "; write decimals with a point, not a comma" : ""));
            return;
        }
        for (int axis = 0; axis < 3; ++axis) {
            parse(*node.entries[axis].value, value[axis], parseNumber);
        }
    }

    void read(const Node& node, AxisSizes& sizes, Sizes) {
        if (node.kind == Node::Kind::mapping) {
            read(node, sizes, Record{});
        } else if (node.entries.empty()) {
            fail(node, quote(key_) + " must be {count: 32, size: 256}, or a list of each size such as [256, 512]");
        } else {
            read(node, sizes.each, ListOf<Number>{cellSize});
        }
    }

    void read(const Node& node, EndlessAxes& axes, AxisNames) {
        constexpr std::array<std::string_view, 3> names{"rows", "columns", "layers"};
        const std::array flags{&axes.rows, &axes.columns, &axes.layers};
        if (expect(node, Node::Kind::list, "a list such as [rows, columns]")) {
            for (const Node::Entry& item : node.entries) {
                if (const std::optional<std::size_t> place = choose(*item.value, names)) {
                    *flags[*place] = true;
                }
            }
        }
    }

    void read(const Node& node, std::vector<BlueprintChoice>& choices, BlueprintMap) {
        if (expect(node, Node::Kind::mapping, "a mapping of groupings to blueprints, such as {terrain: on-foot}")) {
            for (const Node::Entry& entry : node.entries) {
                if (entry.value->kind != Node::Kind::null) {
                    read(*entry.value, choices.emplace_back(BlueprintChoice{entry.key->text}).blueprint, Name{});
                }
            }
        }
    }

    void read(const Node& node, Tracking& tracking, TrackedGroupings) {
        if (node.kind == Node::Kind::list) {
            tracking.all = false;
            read(node, tracking.groupings, ListOf<Name>{});
        } else if (const Result<bool> all = parseFlag(node.text)) {
            tracking.all = *all;
        } else {
            fail(node, "'tracked' must be true, false or a list of groupings, not " + node.description());
        }
    }

    void read(const Node& node, Storage& storage, StorageModel) {
        if (node.kind == Node::Kind::scalar) {
            read(node, storage.preset, storagePresets);
        } else {
            read(node, storage, Record{});
        }
    }

    void read(const Node& node, Step& step, AnyStep) {
        std::vector<Node::Entry> entries;
        std::copy_if(
            node.entries.begin(), node.entries.end(), std::back_inserter(entries),
            [](const Node::Entry& entry) { return entry.key != nullptr && !entry.key->text.starts_with("x-"); });
        if (node.kind != Node::Kind::scalar && entries.size() != 1) {
            fail(node, "a step is 'settle', or one key with its value, such as 'wait: 2 s'; start each with '- '");
            return;
        }
        const Node& name = entries.empty() ? node : *entries[0].key;
        const auto known =
            std::find(stepNames.begin(), stepNames.end(), entries.empty() ? text::lowerCase(name.text) : name.text);
        if (known == stepNames.end()) {
            fail(name, text::join("unknown step ", name.description(), "; did you mean ",
                                  quote(text::nearest(name.text, stepNames)), "?"));
            return;
        }
        step = blankStep(known - stepNames.begin());
        const bool hasValue = !entries.empty() && entries[0].value->kind != Node::Kind::null;
        if (hasValue == std::holds_alternative<steps::Settle>(step)) {
            fail(name, quote(*known) + (hasValue ? " takes no value" : " needs a value after a ':'"));
        } else if (hasValue) {
            path_.emplace_back(*known);
            key_ = *known;
            const auto readArgument = [&](auto& value, auto kind) { this->read(*entries[0].value, value, kind); };
            std::visit([&](auto& typed) { describeArgument(typed, readArgument); }, step);
            path_.pop_back();
        }
    }

    bool expect(const Node& node, Node::Kind kind, std::string_view what) {
        if (node.kind != kind) {
            fail(node, text::join(quote(key_), " has ", node.description(), " where it needs ", what));
        }
        return node.kind == kind;
    }

    void fail(const Node& node, std::string message) {
        faults.diagnostics.emplace_back(errorAt(node, std::move(message))).path = path_;
        faults.unread.insert(path_);
    }

    Dialect dialect_;
    FieldPath path_;
    std::string_view key_;
};

template <class T>
ReadFaults readRoot(const Node& root, T& definition, Dialect dialect) {
    Reader reader(dialect);
    reader.read(root, definition, Record{});
    return std::move(reader.faults);
}

} // namespace

bool ReadFaults::explains(const FieldPath& path) const {
    const auto below = unread.lower_bound(path);
    if (below != unread.end() && below->size() >= path.size() && std::equal(path.begin(), path.end(), below->begin())) {
        return true;
    }
    for (FieldPath above = path; !above.empty(); above.pop_back()) {
        if (unread.contains(above)) {
            return true;
        }
    }
    return false;
}

ReadFaults readFields(const Node& root, World& world, Dialect dialect) {
    return readRoot(root, world, dialect);
}
ReadFaults readFields(const Node& root, Scenario& scenario, Dialect dialect) {
    return readRoot(root, scenario, dialect);
}

} // namespace farfield
