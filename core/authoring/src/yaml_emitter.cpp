#include "yaml_emitter.h"

#include "farfield/formats/values.h"
#include "farfield/world/text.h"

#include <functional>

namespace farfield::yaml {
namespace {

constexpr std::size_t longestLine = 110;

bool isPlain(std::string_view text) {
    const auto isLetter = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
    };
    const auto isSafe = [&](char letter) {
        return isLetter(letter) || (letter >= '0' && letter <= '9') ||
               std::string_view(" -./").find(letter) != std::string_view::npos;
    };
    const std::string word = text::lowerCase(text);
    return !text.empty() && (isLetter(text.front()) || text.starts_with("../")) && text.back() != ' ' &&
           std::all_of(text.begin(), text.end(), isSafe) && !parseFlag(word) && word != "null" && word != "y" &&
           word != "n";
}

std::string quoted(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const auto code = static_cast<unsigned char>(letter);
        const std::string_view rest = text.substr(at);
        if (const int next = rest.size() > 1 ? static_cast<unsigned char>(rest[1]) : 0;
            code == 0xC2 && next / 32 == 4) {
            result += {'\\', 'u', '0', '0', digits[next / 16], digits[next % 16]}; // the second block of controls
            ++at;
        } else if (rest.starts_with("\xE2\x80\xA8") || rest.starts_with("\xE2\x80\xA9")) {
            result += rest[2] == '\xA8' ? "\\u2028" : "\\u2029"; // line breaks to YAML 1.1
            at += 2;
        } else if (letter == '"' || letter == '\\' || letter == '\n') {
            result += {'\\', letter == '\n' ? 'n' : letter};
        } else if (code < ' ' || code == 0x7F) {
            result += {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
        } else {
            result += letter;
        }
    }
    return result + '"';
}

bool holdsRecords(const Value& value) {
    return std::any_of(value.items.begin(), value.items.end(), [&value](const Value& item) {
        return !item.isDefault &&
               ((value.kind == Value::Kind::list && item.kind == Value::Kind::mapping) || holdsRecords(item));
    });
}

} // namespace

std::string Emitter::text(std::string_view text) const {
    return !json_ && isPlain(text) ? std::string(text) : quoted(text);
}

std::string Emitter::flow(const Value& value) const {
    if (value.kind == Value::Kind::null) {
        return json_ ? "null" : "~";
    }
    if (value.kind == Value::Kind::scalar) {
        const bool bare = !value.isText && (!json_ || parseNumber(value.text) || parseFlag(value.text));
        return bare ? value.text : text(value.text);
    }
    const bool isList = value.kind == Value::Kind::list;
    std::string result;
    for (const Value& item : value.items) {
        if (!item.isDefault) {
            result += (result.empty() ? "" : ", ") + (isList ? "" : text(item.key) + ": ") + flow(item);
        }
    }
    return isList ? "[" + result + "]" : "{" + result + "}";
}

bool Emitter::needsBlock(const Value& value, std::size_t column) const {
    const bool ofScalars = value.kind == Value::Kind::list &&
                           std::none_of(value.items.begin(), value.items.end(), std::mem_fn(&Value::isCollection));
    const bool isEmpty = std::all_of(value.items.begin(), value.items.end(), std::mem_fn(&Value::isDefault));
    return !isEmpty && !ofScalars && (holdsRecords(value) || column + flow(value).size() > longestLine);
}

std::string Emitter::block(const Value& collection, std::size_t indent) const {
    std::string lines;
    for (const Value& item : collection.items) {
        if (!item.isDefault) {
            lines += collection.kind == Value::Kind::list ? listItem(item, indent) : entry(item, indent);
        }
    }
    return lines;
}

std::string Emitter::entry(const Value& value, std::size_t indent) const {
    const std::string key = std::string(indent, ' ') + text(value.key) + ":";
    const bool isBlock = needsBlock(value, key.size()) || (value.key == "steps" && !value.items.empty());
    return key + (isBlock ? "\n" + block(value, indent + 2) : " " + flow(value) + "\n");
}

std::string Emitter::listItem(const Value& value, std::size_t indent) const {
    const std::string dash = std::string(indent, ' ') + "- ";
    // A step reads best as `- wait: 2 s`, and a region keeps its shape as it gains cells.
    const bool isMapping = value.kind == Value::Kind::mapping;
    const bool isBlock = needsBlock(value, dash.size()) || (isMapping && value.items.size() == 1);
    return dash + (isBlock ? block(value, dash.size()).substr(dash.size()) : flow(value) + "\n");
}

std::string Emitter::document(const Value& root) const {
    std::string lines;
    for (const Value& item : root.items) {
        if (!item.isDefault) {
            lines += (item.kind == Value::Kind::list && holdsRecords(item) ? "\n" : "") + entry(item, 0);
        }
    }
    return lines;
}

} // namespace farfield::yaml
