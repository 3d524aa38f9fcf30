#pragma once

#include "farfield/formats/dialect.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/features.h"
#include "farfield/formats/yaml_tree.h"
#include "farfield/world/fields.h"
#include "farfield/world/text.h"

#include <set>

namespace farfield {

/// What reading found wrong. Whatever could not be read keeps its default.
struct ReadFaults {
    std::vector<Diagnostic> diagnostics;
    /// The paths that could not be read, so that validation does not report their defaults too.
    std::set<FieldPath> unread;

    /// Whether something at, above or below the path could not be read.
    bool explains(const FieldPath& path) const;
};

namespace fields {

/// Converts YAML nodes to values by their fields' descriptions. Ranges and references are left to validation.
class FieldReader {
public:
    using Node = yaml::Node;

    explicit FieldReader(Dialect dialect) : dialect_(dialect) {}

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
            // A forgotten number must not switch a limit off.
            constexpr bool isNumeric = std::is_same_v<Kind, Integer> || std::is_same_v<Kind, Number> ||
                                       std::is_same_v<Kind, Size> || std::is_same_v<Kind, Duration> ||
                                       std::is_same_v<Kind, Throughput>;
            if (const Node::Entry* entry = isNumeric ? node.find(field.key) : nullptr;
                entry != nullptr && entry->value->blank) {
                fail(*entry->key, text::quote(field.key) + " has no value; give it one, or remove the key");
            } else if (const Node::Entry* change = std::is_base_of_v<BudgetChange, T> ? node.find(field.key) : nullptr;
                       change != nullptr && change->value->kind == Node::Kind::null) {
                refuseNullChange(*change->key, field.key);
            } else if (const Node* value = valueOf(node, field, misspelt, isOptional(record.*member))) {
                this->readValue(*value, record.*member, kind);
            }
            path_.pop_back();
        });
    }

    template <class T, class Kind>
    void read(const Node& node, std::vector<T>& list, ListOf<Kind> kind) {
        if (!expect(node, Node::Kind::list, "a list")) {
            return;
        }
        const std::string_view key = key_;
        list.resize(node.entries.size());
        for (std::size_t index = 0; index < list.size(); ++index) {
            path_.push_back(std::to_string(index));
            key_ = key;
            [[maybe_unused]] const std::size_t faultsBefore = faults.diagnostics.size();
            readValue(*node.entries[index].value, list[index], kind.item);
            if constexpr (requires { list[index].lineage; }) {
                const Node& item = *node.entries[index].value;
                const auto isOwn = [](const Node::Entry& entry) {
                    return entry.key != nullptr && entry.key->text.starts_with("x-");
                };
                list[index].lineage = {static_cast<int>(index),
                                       item.commented || std::any_of(item.entries.begin(), item.entries.end(), isOwn) ||
                                           faults.diagnostics.size() > faultsBefore};
            }
            path_.pop_back();
        }
    }

    template <class T, std::size_t count>
    void read(const Node& node, T& value, const Choice<count>& kind) {
        if (const std::optional<std::size_t> index = choose(node, kind.words)) {
            value = static_cast<T>(*index);
        }
    }

    template <class T, std::derived_from<CustomKind> Kind>
    void read(const Node& node, T& value, Kind kind) {
        readCustom(*this, node, value, kind);
    }

    void read(const Node& node, bool& value, Flag);
    void read(const Node& node, double& value, Number);
    void read(const Node& node, std::int64_t& value, Integer);
    void read(const Node& node, Bytes& value, Size);
    void read(const Node& node, Bytes& value, Throughput);
    void read(const Node& node, Time& value, Duration);
    void read(const Node& node, std::string& value, Name);
    void read(const Node& node, IndexRange& value, Range);
    void read(const Node& node, int& value, Integer kind);
    void read(const Node& node, std::string& value, Text);
    void read(const Node& node, Vec3& value, Position);
    void read(const Node& node, AxisSizes& sizes, Sizes);
    void read(const Node& node, EndlessAxes& axes, AxisNames);
    void read(const Node& node, std::vector<BlueprintChoice>& choices, BlueprintMap);
    void read(const Node& node, Tracking& tracking, TrackedGroupings);
    void read(const Node& node, std::vector<BlueprintChoice>& choices, BlueprintChanges);
    void read(const Node& node, std::vector<SwitchCondition>& conditions, SwitchConditions);
    void read(const Node& node, Storage& storage, StorageModel);

    /// Reads `node` as the value of `key`, below the current path.
    template <class T, class Kind>
    void readField(std::string_view key, const Node& node, T& value, Kind kind) {
        path_.emplace_back(key);
        key_ = key;
        readValue(node, value, kind);
        path_.pop_back();
    }

    /// Reports an error at the node, and marks the current path as unread.
    void fail(const Node& node, std::string message);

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

    template <class T, class Parsed>
    void parse(const Node& node, T& value, Result<Parsed> (*parser)(std::string_view));
    /// Reports unknown keys, and returns the known keys that it suggested for them.
    std::vector<std::string_view> checkKeys(const Node& node, std::vector<std::string_view>& keys);
    /// Returns null if the key is absent or empty, so that the default applies.
    const Node* valueOf(const Node& record, const Field& field, const std::vector<std::string_view>& misspelt,
                        bool mayBeNull);
    /// In a world's budget `~` means no limit, so in a change to a budget it must not pass for "keep".
    void refuseNullChange(const Node& node, std::string_view key);
    std::optional<std::size_t> choose(const Node& node, std::span<const std::string_view> words);
    bool expect(const Node& node, Node::Kind kind, std::string_view what);

    Dialect dialect_;
    FieldPath path_;
    std::string_view key_;
};

} // namespace fields

template <class Definition>
ReadFaults readFields(const yaml::Node& root, Definition& definition, Dialect dialect = Dialect::authored) {
    fields::FieldReader reader(dialect);
    reader.read(root, definition, fields::Record{});
    return std::move(reader.faults);
}
extern template ReadFaults readFields(const yaml::Node&, World&, Dialect);

/// Reports each name in an export's `requires` that is not in `known`. Returns true if there is none.
bool checkFeatures(Document& document, const fields::Features& known);

/// Reads and validates a document of the expected kind, and adds every fault to its diagnostics. Returns nullopt if it
/// is of another kind, or requires an unknown feature.
template <class Definition, class Validate>
std::optional<Definition> readDefinition(Document& document, Document::Kind expected, Validate&& validate) {
    const bool isExport = expected == Document::Kind::exported;
    if (!document.expectKind(expected) || (isExport && !checkFeatures(document, fields::featuresOf<Definition>()))) {
        return std::nullopt;
    }
    Definition definition;
    const ReadFaults faults =
        readFields(*document.tree()->root(), definition, isExport ? Dialect::exported : Dialect::authored);
    document.report(faults, validate(definition));
    return definition;
}

} // namespace farfield
