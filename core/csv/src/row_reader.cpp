#include "farfield/csv/row_reader.h"

#include "farfield/world/text.h"

#include <climits>

namespace farfield {

std::string_view withoutPadding(std::string_view cell) {
    const auto pads = [](char letter) { return letter == ' ' || letter == '\t'; };
    while (!cell.empty() && pads(cell.front())) {
        cell.remove_prefix(1);
    }
    while (!cell.empty() && pads(cell.back())) {
        cell.remove_suffix(1);
    }
    return cell;
}

std::string plainName(std::string_view name) {
    name = withoutPadding(name.substr(name.starts_with('#') ? 1 : 0));
    std::string plain = text::lowerCase(withoutPadding(name.substr(0, name.find_first_of("([", 1))));
    std::replace(plain.begin(), plain.end(), ' ', '_');
    return plain;
}

void RowReader::advance(std::size_t end, std::ptrdiff_t lines) {
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    nextLine_ = static_cast<int>(std::min<std::int64_t>(std::int64_t{nextLine_} + lines, INT_MAX));
}

void RowReader::skipLine() {
    advance(std::min(rest_.find('\n'), rest_.size()), 1);
}

bool RowReader::next() {
    line_ = nextLine_;
    cells_.clear();
    const std::string_view row = rest_.substr(0, rest_.find('\n'));
    if (separator_ == ' ' || row.find('"') != std::string_view::npos) {
        return splitQuoted();
    }
    for (std::size_t from = 0; from <= row.size();) {
        const std::size_t end = std::min(row.find(separator_, from), row.size());
        cells_.push_back(withoutPadding({row.data() + from, end - from}));
        from = end + 1;
    }
    advance(row.size(), 1);
    return true;
}

/// Appends the quoted text whose opening quote is at `at`, and moves past the closing one.
bool RowReader::appendQuoted(std::size_t& at) {
    const std::size_t start = unquoted_.size();
    for (bool open = true; open;) {
        const std::size_t close = rest_.find('"', at + 1);
        if (close == std::string_view::npos) {
            return false;
        }
        open = rest_.substr(close).starts_with("\"\"");
        unquoted_ += rest_.substr(at + 1, close - at - (open ? 0 : 1));
        at = close + 1;
    }
    // A stray quote that pairs with one in the middle of a later row would swallow the rows between.
    return at == rest_.size() || rest_[at] == separator_ || rest_[at] == '\n' || rest_[at] == ' ' ||
           unquoted_.find('\n', start) == std::string::npos;
}

bool RowReader::splitQuoted() {
    unquoted_.clear();
    ends_.clear();
    std::size_t at = 0;
    for (bool more = true; more; at += more ? 1 : 0) {
        at = std::min(rest_.find_first_not_of(separator_ == '\t' ? " " : " \t", at), rest_.size());
        if (at < rest_.size() && rest_[at] == '"' && !appendQuoted(at)) {
            return false;
        }
        const std::size_t quotedEnd = unquoted_.size();
        for (; at < rest_.size() && rest_[at] != separator_ && rest_[at] != '\n'; ++at) {
            unquoted_ += rest_[at];
        }
        while (unquoted_.size() > quotedEnd && (unquoted_.back() == ' ' || unquoted_.back() == '\t')) {
            unquoted_.pop_back();
        }
        ends_.push_back(unquoted_.size());
        more = at < rest_.size() && rest_[at] == separator_;
    }
    std::size_t start = 0;
    for (const std::size_t end : ends_) {
        cells_.emplace_back(unquoted_.data() + start, end - start);
        start = end;
    }
    advance(at, 1 + std::count(unquoted_.begin(), unquoted_.end(), '\n'));
    return true;
}

} // namespace farfield
