#pragma once

#include "farfield/simulation/figures.h"
#include "farfield/simulation/report.h"
#include "farfield/world/text.h"

#include <nlohmann/json.hpp>

// Formats values for the text and JSON reports. A target that includes this must link nlohmann_json.
namespace farfield {

using Json = nlohmann::ordered_json;

inline std::string formatValue(std::int64_t count) {
    return std::to_string(count);
}
inline std::string formatValue(Bytes bytes) {
    return text::bytes(bytes);
}
inline std::string formatValue(Time time) {
    return text::number(toSeconds(time)) + " s";
}

inline double toDouble(std::integral auto value) {
    return static_cast<double>(value);
}
inline double toDouble(Time time) {
    return toSeconds(time);
}

inline std::string dump(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}
inline Json toJson(std::integral auto value) {
    return value;
}
inline Json toJson(Time time) {
    return toSeconds(time);
}
inline Json toJson(const Vec3& point) {
    return {point.x, point.y, point.z};
}
template <class Index>
Json toJson(const CellIndex<Index>& cell) {
    return {{"row", cell.row}, {"column", cell.column}, {"layer", cell.layer}};
}

inline Json toJson(const Summary& summary) {
    Json result;
    forEachFigure(summary, [&](const fields::Field& field, auto figure) {
        result[std::string(field.key)] = toJson(figure(summary));
    });
    return result;
}

inline Json toJson(const BrokenLimit& broken, const Report& report) {
    const auto& [time, player, grouping, cell] = broken.first;
    return {{"figure", broken.figure},
            {"limit", broken.limit},
            {"value", broken.value},
            {"time", toSeconds(time)},
            {"player", player.empty() ? Json() : Json(player)},
            {"grouping", cell ? Json(report.groupingNames[grouping]) : Json()},
            {"cell", cell ? toJson(*cell) : Json()}};
}

struct RunHistory;
/// The summary, the wasted loading and the broken limits of a run.
Json toJson(const RunHistory& history);

} // namespace farfield
