#pragma once

#include "farfield/world/utf8_path.h"

#include <QRegularExpression>
#include <QString>

#include <filesystem>
#include <string_view>

namespace farfield {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString toQtPath(const std::filesystem::path& path) {
    return toQt(toUtf8(path));
}

inline std::filesystem::path toPath(const QString& path) {
    return pathFromUtf8(path.toStdString());
}

inline QString capitalised(std::string_view text) {
    const QString whole = toQt(text);
    return whole.left(1).toUpper() + whole.mid(1);
}

/// Escapes a tooltip, which Qt would otherwise interpret as markup.
inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// Escapes `&` for a menu or button label.
inline QString plainLabel(QString text) {
    return text.replace('&', "&&");
}

/// A bare number gets the unit of the size or time that it replaces, so that 128 typed over "384 MiB" is no 128 bytes.
inline QString withUnitOf(const QString& typed, const QString& shown) {
    static const QRegularExpression number(R"(^\d+(\.\d+)?$)");
    static const QRegularExpression quantity(R"(^[\d.]+( ([kKMGT]i?B(/s)?|[mun]s|min|h))$)");
    return typed.contains(number) ? typed + quantity.match(shown).captured(1) : typed;
}

} // namespace farfield
