#include "field_writer.h"

#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_fields.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

using namespace fields;
using yaml::Value;

Value word(std::string_view text) {
    return {Value::Kind::scalar, std::string(text)};
}

Value keyed(std::string_view key, Value value) {
    value.key = key;
    return value;
}

/// A class, so that its overloads can call each other in any order.
struct Writer {
    bool exports = false;

    template <class T>
    Value write(const T& record, Record) const {
        [[maybe_unused]] static const T defaults{}; // GCC 12 misses its use
        Value mapping{Value::Kind::mapping};
        describe(Of<T>{}, [&](const Field& field, auto member, auto kind) {
            Value& value = mapping.items.emplace_back(keyed(field.key, this->writeValue(record.*member, kind)));
            // A box reads more easily with its LOD, whichever that is.
            value.isDefault = !exports && field.presence != required && record.*member == defaults.*member &&
                              !(std::is_base_of_v<CellBox, T> && field.key == "lod");
        });
        return mapping;
    }

    template <class T, class Kind>
    Value writeValue(const T& value, Kind kind) const {
        if constexpr (requires { value.has_value(); }) {
            return value ? write(*value, kind) : Value{};
        } else {
            return write(value, kind);
        }
    }

    template <class T, class Kind>
    Value write(const std::vector<T>& items, ListOf<Kind> kind) const {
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

    Value write(bool value, Flag) const { return word(value ? "true" : "false"); }
    Value write(double value, Number) const { return word(spellNumber(value)); }
    Value write(std::int64_t value, Integer) const { return word(std::to_string(value)); }
    Value write(Bytes value, Size) const { return word(exports ? std::to_string(value) : spellSize(value)); }
    Value write(Bytes value, Throughput) const { return word(spellSize(value) + "/s"); }
    Value write(Time value, Duration) const { return word(exports ? spellNumber(toSeconds(value)) : spellTime(value)); }
    Value write(const IndexRange& value, Range) const {
        return exports ? write(value, Record{}) : word(spellRange(value));
    }
    Value write(const std::string& value, Text) const { return {Value::Kind::scalar, value, true}; }
    Value write(const std::string& value, Name) const { return write(value, Text{}); }

    template <class T, std::size_t count>
    Value write(T value, const Choice<count>& kind) const {
        return word(kind.words[static_cast<std::size_t>(value)]);
    }

    Value write(const Vec3& value, Position) const {
        return write(std::vector{value.x, value.y, value.z}, ListOf<Number>{metres});
    }

    Value write(const AxisSizes& sizes, Sizes) const {
        return sizes.each.empty() ? write(sizes, Record{}) : write(sizes.each, ListOf<Number>{cellSize});
    }

    Value write(const EndlessAxes& axes, AxisNames) const {
        Value list{Value::Kind::list};
        for (const auto& [endless, name] :
             {std::pair{axes.rows, "rows"}, {axes.columns, "columns"}, {axes.layers, "layers"}}) {
            if (endless) {
                list.items.push_back(word(name));
            }
        }
        return list;
    }

    Value write(std::vector<BlueprintChoice> choices, BlueprintMap) const {
        // Their order means nothing, so it must not make two values differ.
        std::sort(choices.begin(), choices.end(), [](const auto& a, const auto& b) { return a.grouping < b.grouping; });
        Value mapping{Value::Kind::mapping};
        for (const BlueprintChoice& choice : choices) {
            mapping.items.push_back(keyed(choice.grouping, write(choice.blueprint, Name{})));
        }
        return mapping;
    }

    Value write(const Tracking& tracking, TrackedGroupings) const {
        return tracking.all || tracking.groupings.empty() ? write(tracking.all, Flag{})
                                                          : write(tracking.groupings, ListOf<Name>{});
    }

    Value write(const Storage& storage, StorageModel) const {
        return storage == Storage{storage.preset} ? write(storage.preset, storagePresets) : write(storage, Record{});
    }

    Value write(const Step& step, AnyStep) const {
        Value result = word(stepNames[step.index()]);
        const auto writeArgument = [&](const auto& value, auto kind) {
            result = {.kind = Value::Kind::mapping,
                      .items = {keyed(stepNames[step.index()], this->write(value, kind))}};
        };
        std::visit([&](const auto& typed) { describeArgument(typed, writeArgument); }, step);
        return result;
    }
};

template <class Definition>
Value documentOf(const Definition& definition, std::string_view format, const Writer& writer) {
    Value root = writer.write(definition, Record{});
    root.items.insert(root.items.begin(), keyed("format", word(format)));
    return root;
}

} // namespace

Value valueOf(const World& world, Dialect dialect) {
    const bool exports = dialect == Dialect::exported;
    return documentOf(world, exports ? "farfield-export/1" : "farfield-world/1", {exports});
}

Value valueOf(const Scenario& scenario) {
    return documentOf(scenario, "farfield-scenario/1", {});
}

} // namespace farfield
