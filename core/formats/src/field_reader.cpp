#include "farfield/formats/field_reader.h"

#include "farfield/formats/values.h"
#include "farfield/world/ranges.h"

#include <utility>

namespace farfield::fields {

using text::quote;
using yaml::Node;

template <class T, class Parsed>
void FieldReader::parse(const Node& node, T& value, Result<Parsed> (*parser)(std::string_view)) {
    if (expect(node, Node::Kind::scalar, "a single value")) {
        if (const Result<Parsed> parsed = parser(node.text)) {
            value = *parsed;
        } else {
            fail(node, text::join(quote(key_), ": ", parsed.error().message));
        }
    }
}

std::vector<std::string_view> FieldReader::checkKeys(const Node& node, std::vector<std::string_view>& keys) {
    if (path_.empty()) {
        keys.emplace_back("format");
    }
    if (path_.empty() && dialect_ == Dialect::exported) {
        keys.emplace_back("requires");
        keys.emplace_back("objects_checksum");
    }
    std::vector<std::string_view> suggested;
    for (const Node::Entry& entry : node.entries) {
        const std::string_view key = entry.key->text;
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
        fault.path.emplace_back(key);
        fault.suggestion = suggestion;
    }
    return suggested;
}

const Node* FieldReader::valueOf(const Node& record, const Field& field, const std::vector<std::string_view>& misspelt,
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

void FieldReader::refuseNullChange(const Node& node, std::string_view key) {
    const bool canBeUnlimited = key != "hard" && key != "loads";
    fail(node,
         quote(key) + (canBeUnlimited
                           ? " cannot be ~ here, as a limit cannot be taken away; leave it out of the world's budget, "
                             "and give it to the profiles that need it"
                           : " cannot be empty here; give it a value, or remove the key to keep the one that it has"));
}

std::optional<std::size_t> FieldReader::choose(const Node& node, std::span<const std::string_view> words) {
    const auto word = std::find(words.begin(), words.end(), text::lowerCase(node.text));
    if (word == words.end()) {
        fail(node, text::join(quote(key_), " must be ", text::alternatives(words), ", not ", node.description()));
        return std::nullopt;
    }
    return word - words.begin();
}

void FieldReader::read(const Node& node, bool& value, Flag) {
    parse(node, value, parseFlag);
}
void FieldReader::read(const Node& node, double& value, Number) {
    parse(node, value, parseNumber);
}
void FieldReader::read(const Node& node, std::int64_t& value, Integer) {
    parse(node, value, parseInteger);
}
void FieldReader::read(const Node& node, Bytes& value, Size) {
    parse(node, value, parseSize);
}
void FieldReader::read(const Node& node, Bytes& value, Throughput) {
    parse(node, value, parseThroughput);
}
void FieldReader::read(const Node& node, Time& value, Duration) {
    parse(node, value, parseTime);
}

void FieldReader::read(const Node& node, std::string& value, Name) {
    read(node, value, Text{});
}

void FieldReader::read(const Node& node, IndexRange& value, Range) {
    if (dialect_ == Dialect::exported && node.kind == Node::Kind::mapping) {
        read(node, value, Record{});
    } else {
        parse(node, value, parseRange);
    }
}

void FieldReader::read(const Node& node, int& value, Integer kind) {
    std::int64_t wide = value;
    parse(node, wide, parseInteger);
    if (!std::in_range<int>(wide)) {
        fail(node, text::join(quote(key_), " ", rangeError(wide, kind).value_or("is past the limit of 32 bits")));
    } else {
        value = static_cast<int>(wide);
    }
}

void FieldReader::read(const Node& node, std::string& value, Text) {
    if (expect(node, Node::Kind::scalar, "a text; put it in quotes if it holds punctuation")) {
        value = node.text;
    }
}

void FieldReader::read(const Node& node, Vec3& value, Position) {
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

void FieldReader::read(const Node& node, AxisSizes& sizes, Sizes) {
    if (node.kind == Node::Kind::mapping) {
        read(node, sizes, Record{});
    } else if (node.entries.empty()) {
        fail(node, quote(key_) + " must be {count: 32, size: 256}, or a list of each size such as [256, 512]");
    } else {
        read(node, sizes.each, ListOf<Number>{cellSize});
    }
}

void FieldReader::read(const Node& node, EndlessAxes& axes, AxisNames) {
    constexpr std::array<std::string_view, 3> names{"rows", "columns", "layers"};
    const std::array flags{&axes.rows, &axes.columns, &axes.layers};
    if (expect(node, Node::Kind::list, "a list such as [rows, columns]")) {
        for (const Node::Entry& item : node.entries) {
            if (const std::optional<std::size_t> index = choose(*item.value, names)) {
                *flags[*index] = true;
            }
        }
    }
}

void FieldReader::read(const Node& node, std::vector<BlueprintChoice>& choices, BlueprintMap) {
    if (expect(node, Node::Kind::mapping, "a mapping of groupings to blueprints, such as {terrain: on-foot}")) {
        for (const Node::Entry& entry : node.entries) {
            if (entry.value->kind != Node::Kind::null) {
                read(*entry.value, choices.emplace_back(BlueprintChoice{std::string(entry.key->text)}).blueprint,
                     Name{});
            }
        }
    }
}

void FieldReader::read(const Node& node, Tracking& tracking, TrackedGroupings) {
    if (node.kind == Node::Kind::list) {
        tracking.all = false;
        read(node, tracking.groupings, ListOf<Name>{});
    } else if (const Result<bool> all = parseFlag(node.text)) {
        tracking.all = *all;
    } else {
        fail(node, "'tracked' must be true, false or a list of groupings, not " + node.description());
    }
}

void FieldReader::read(const Node& node, std::vector<BlueprintChoice>& choices, BlueprintChanges) {
    if (!expect(node, Node::Kind::mapping, "a mapping of groupings to blueprints, such as {terrain: indoors}")) {
        return;
    }
    for (const Node::Entry& entry : node.entries) {
        BlueprintChoice& choice = choices.emplace_back(BlueprintChoice{std::string(entry.key->text)});
        // A forgotten name must not take the ground from under a player.
        if (entry.value->blank || (entry.value->kind == Node::Kind::scalar && entry.value->text.empty())) {
            fail(*entry.key,
                 quote(choice.grouping) + " needs a blueprint, or ~ to take the player out of the grouping");
        } else if (entry.value->kind != Node::Kind::null) {
            readField(entry.key->text, *entry.value, choice.blueprint, Name{});
        }
    }
}

void FieldReader::read(const Node& node, std::vector<SwitchCondition>& conditions, SwitchConditions) {
    if (!expect(node, Node::Kind::mapping, "a mapping of switches to values, such as {village: ruined}")) {
        return;
    }
    for (const Node::Entry& entry : node.entries) {
        SwitchCondition& condition = conditions.emplace_back(SwitchCondition{std::string(entry.key->text)});
        if (entry.value->kind == Node::Kind::list) {
            readField(entry.key->text, *entry.value, condition.values, nameList);
        } else if (entry.value->kind != Node::Kind::null) {
            readField(entry.key->text, *entry.value, condition.values.emplace_back(), Name{});
        }
    }
}

void FieldReader::read(const Node& node, Storage& storage, StorageModel) {
    if (node.kind == Node::Kind::scalar) {
        read(node, storage.preset, storagePresets);
    } else {
        read(node, storage, Record{});
    }
}

bool FieldReader::expect(const Node& node, Node::Kind kind, std::string_view what) {
    if (node.kind != kind) {
        fail(node, text::join(quote(key_), " has ", node.description(), " where it needs ", what));
    }
    return node.kind == kind;
}

void FieldReader::fail(const Node& node, std::string message) {
    faults.diagnostics.emplace_back(errorAt(node, std::move(message))).path = path_;
    faults.unread.insert(path_);
}

} // namespace farfield::fields

namespace farfield {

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

template ReadFaults readFields(const yaml::Node&, World&, Dialect);

bool checkFeatures(Document& document, const fields::Features& known) {
    using Kind = yaml::Node::Kind;
    const yaml::Node::Entry* entry = document.tree()->root()->find("requires");
    if (entry == nullptr) {
        return true;
    }
    const std::span<const yaml::Node::Entry> names = entry->value->entries;
    const auto isName = [](const yaml::Node::Entry& item) { return item.value->kind == Kind::scalar; };
    if (entry->value->kind != Kind::list || !std::all_of(names.begin(), names.end(), isName)) {
        document.report({Severity::error, {"requires"}, "'requires' must be a list of feature names"});
        return false;
    }
    bool allKnown = true;
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (const std::string_view name = names[index].value->text; !known.contains(name)) {
            document.report({Severity::error,
                             {"requires", std::to_string(index)},
                             text::join("this export requires the feature ", text::quote(name),
                                        ", which this version of Farfield does not have; update Farfield")});
            allKnown = false;
        }
    }
    return allKnown;
}

} // namespace farfield
