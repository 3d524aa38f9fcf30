#pragma once

#include <QFile>
#include <QString>

#include <filesystem>
#include <string_view>

namespace farfield {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString toQtPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

inline std::filesystem::path toPath(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

inline QString capitalised(std::string_view text) {
    const QString whole = toQt(text);
    return whole.left(1).toUpper() + whole.mid(1);
}

/// Qt takes a tooltip for markup if it looks like some, and names are the user's own.
inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// The same for the `&` of menus.
inline QString plainLabel(QString text) {
    return text.replace('&', "&&");
}

} // namespace farfield
