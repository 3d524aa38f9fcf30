#include "farfield/csv/figures.h"

#include "farfield/formats/values.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

/// `1,234` may be a thousand, but `0,234` and `1,23` may not.
bool mayGroupThousands(std::string_view digits, char mark) {
    digits.remove_prefix(digits.starts_with('-') ? 1 : 0);
    const std::size_t first = digits.find(mark);
    bool groups = first >= 1 && first <= 3 && digits[0] != '0' && (digits.size() - first) % 4 == 0;
    for (std::size_t at = first; groups && at < digits.size(); ++at) {
        groups = (digits[at] == mark) == ((at - first) % 4 == 0);
    }
    return groups;
}

} // namespace

char markShownBy(std::string_view digits) {
    const std::size_t last = digits.find_last_of(".,");
    if (last == std::string_view::npos || digits.find(':') != std::string_view::npos) {
        return 0;
    }
    const char mark = digits[last];
    const std::size_t first = digits.find_first_of(".,");
    if (first != last && digits[first] == mark) {
        return mark == '.' ? ',' : '.';
    }
    return first == last && mayGroupThousands(digits, mark) ? '\0' : mark;
}

std::size_t findDoubtfulMark(std::string_view digits, char separator) {
    // Where semicolons separate, a point is as likely to group thousands as a comma is.
    return digits.find_first_of(separator == ';' ? ",." : ",");
}

Result<double> parseFigure(std::string cell, char mark) {
    for (const std::string_view space : {" ", "\xC2\xA0", "\xE2\x80\xAF", "'"}) { // all of which group thousands
        if (const std::size_t at = cell.rfind(space);
            at != std::string::npos && at > 0 &&
            std::min(cell.find_first_of(".,", at), cell.size()) - at == space.size() + 3) {
            std::erase_if(cell, [space](char letter) { return space.find(letter) != std::string_view::npos; });
        }
    }
    const char other = mark == '.' ? ',' : '.';
    if (mayGroupThousands(std::string_view(cell).substr(0, cell.find(mark)), other)) {
        std::erase(cell, other);
    } else if (cell.find(other) != std::string::npos) {
        return Error{text::join("expected a number with a decimal ", mark == '.' ? "point" : "comma", ", not ",
                                text::quote(cell))};
    }
    std::replace(cell.begin(), cell.end(), ',', '.');
    return parseNumber(cell.starts_with("\xE2\x88\x92") ? "-" + cell.substr(3) : cell); // a typeset minus
}

} // namespace farfield
