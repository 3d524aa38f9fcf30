#pragma once

#include "farfield/authoring/yaml_value.h"
#include "farfield/formats/dialect.h"
#include "farfield/formats/features.h"
#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_fields.h"

namespace farfield {
namespace fields {

/// Converts values to YAML values by their fields' descriptions.
struct FieldWriter {
    using Value = yaml::Value;

    bool exports = false;
    /// The features of the keys that were written.
    Features features;

    static Value word(std::string_view text) { return {Value::Kind::scalar, std::string(text)}; }

    static Value keyed(std::string_view key, Value value) {
        value.key = key;
        return value;
    }

    template <class T>
    Value write(const T& record, Record) {
        [[maybe_unused]] static const T defaults{}; // GCC 12 misses its use
        Value mapping{Value::Kind::mapping};
        mapping.refusesNull = std::is_base_of_v<BudgetChange, T>;
        describe(Of<T>{}, [&](const Field& field, auto member, auto kind) {
            if (exports && !field.feature.empty()) {
                if (field.feature == neverExported || record.*member == defaults.*member) {
                    return;
                }
                features.insert(field.feature);
            }
            Value& value = mapping.items.emplace_back(keyed(field.key, this->writeValue(record.*member, kind)));
            // A box reads more easily with its LOD, whichever that is.
            value.isDefault = !exports && field.presence != required && record.*member == defaults.*member &&
                              !(std::is_base_of_v<CellBox, T> && field.key == "lod");
        });
        return mapping;
    }

    template <class T, class Kind>
    Value writeValue(const T& value, Kind kind) {
        if constexpr (requires { value.has_value(); }) {
            return value ? write(*value, kind) : Value{};
        } else {
            return write(value, kind);
        }
    }

    template <class T, class Kind>
    Value write(const std::vector<T>& items, ListOf<Kind> kind) {
        Value list{Value::Kind::list};
        list.items.reserve(items.size());
        for (const T& item : items) {
            list.items.push_back(writeValue(item, kind.item));
            if constexpr (requires { item.lineage; }) {
                list.items.back().lineage = item.lineage.place;
            }
        }
        return list;
    }

    Value write(bool value, Flag) { return word(value ? "true" : "false"); }
    Value write(double value, Number) { return word(formatNumber(value)); }
    Value write(std::int64_t value, Integer) { return word(std::to_string(value)); }
    Value write(Bytes value, Size) { return word(exports ? std::to_string(value) : formatSize(value)); }
    Value write(Bytes value, Throughput) { return word(formatSize(value) + "/s"); }
    Value write(Time value, Duration) { return word(exports ? formatNumber(toSeconds(value)) : formatTime(value)); }
    Value write(const IndexRange& value, Range) { return exports ? write(value, Record{}) : word(formatRange(value)); }
    Value write(const std::string& value, Text) { return {Value::Kind::scalar, value, true}; }
    Value write(const std::string& value, Name) { return write(value, Text{}); }

    template <class T, std::size_t count>
    Value write(T value, const Choice<count>& kind) {
        return word(kind.words[static_cast<std::size_t>(value)]);
    }

    Value write(const Vec3& value, Position) {
        return write(std::vector{value.x, value.y, value.z}, ListOf<Number>{metres});
    }

    Value write(const AxisSizes& sizes, Sizes) {
        return sizes.each.empty() ? write(sizes, Record{}) : write(sizes.each, ListOf<Number>{cellSize});
    }

    Value write(const EndlessAxes& axes, AxisNames) {
        Value list{Value::Kind::list};
        for (const auto& [endless, name] :
             {std::pair{axes.rows, "rows"}, {axes.columns, "columns"}, {axes.layers, "layers"}}) {
            if (endless) {
                list.items.push_back(word(name));
            }
        }
        return list;
    }

    Value write(std::vector<BlueprintChoice> choices, BlueprintMap) {
        // Their order means nothing, so it must not make two values differ.
        std::sort(choices.begin(), choices.end(), [](const auto& a, const auto& b) { return a.grouping < b.grouping; });
        Value mapping{Value::Kind::mapping};
        for (const BlueprintChoice& choice : choices) {
            mapping.items.push_back(keyed(choice.grouping, write(choice.blueprint, Name{})));
        }
        return mapping;
    }

    Value write(const std::vector<BlueprintChoice>& choices, BlueprintChanges) {
        Value mapping = write(choices, BlueprintMap{});
        for (Value& item : mapping.items) {
            if (item.text.empty()) {
                item = keyed(item.key, {});
            }
        }
        return mapping;
    }

    Value write(std::vector<SwitchCondition> conditions, SwitchConditions) {
        std::ranges::sort(conditions, {}, &SwitchCondition::name);
        Value mapping{Value::Kind::mapping};
        for (const auto& [name, values] : conditions) {
            mapping.items.push_back(
                keyed(name, values.size() == 1 && !exports ? write(values.front(), Name{}) : write(values, nameList)));
        }
        return mapping;
    }

    Value write(const Tracking& tracking, TrackedGroupings) {
        return tracking.all || tracking.groupings.empty() ? write(tracking.all, Flag{})
                                                          : write(tracking.groupings, ListOf<Name>{});
    }

    Value write(const Storage& storage, StorageModel) {
        return storage == Storage{storage.preset} ? write(storage.preset, storagePresets) : write(storage, Record{});
    }

    Value write(const Step& step, AnyStep) {
        Value result = word(stepNames[step.index()]);
        const auto writeArgument = [&](const auto& value, auto kind) {
            result = {.kind = Value::Kind::mapping,
                      .items = {keyed(stepNames[step.index()], this->write(value, kind))}};
        };
        std::visit([&](const auto& typed) { describeArgument(typed, writeArgument); }, step);
        return result;
    }
};

} // namespace fields

/// A whole file's value: `format`, then `requires` if it is an export that uses features, then the definition's keys.
template <class Definition>
yaml::Value fileValueOf(const Definition& definition, std::string_view format, Dialect dialect) {
    using Writer = fields::FieldWriter;
    Writer writer{dialect == Dialect::exported};
    yaml::Value root = writer.write(definition, fields::Record{});
    if (!writer.features.empty()) {
        const std::vector<std::string> names(writer.features.begin(), writer.features.end());
        root.items.insert(root.items.begin(),
                          Writer::keyed("requires", writer.write(names, fields::ListOf<fields::Name>{})));
    }
    root.items.insert(root.items.begin(), Writer::keyed("format", Writer::word(format)));
    return root;
}

yaml::Value valueOf(const World& world, Dialect dialect = Dialect::authored);
yaml::Value valueOf(const Scenario& scenario);

} // namespace farfield
