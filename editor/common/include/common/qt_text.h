#pragma once

#include "farfield/world/utf8_path.h"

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

} // namespace farfield
