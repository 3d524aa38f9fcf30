#include "panels/problem_panel.h"

namespace farfield {

ProblemPanel::ProblemPanel(QWidget* parent) : QListWidget(parent) {
    setAccessibleName(tr("Problems"));
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setSpacing(2);
}

void ProblemPanel::add(Severity severity, const QString& message) {
    // A damaged pack can fail cells without end, and the first are the ones that explain it.
    constexpr int mostProblems = 500;
    if (count() < mostProblems) {
        const auto icon = severity == Severity::error ? QStyle::SP_MessageBoxCritical : QStyle::SP_MessageBoxWarning;
        addItem(new QListWidgetItem(style()->standardIcon(icon), message));
    } else if (count() == mostProblems) {
        addItem(tr("There are more problems than are listed here."));
    }
}

} // namespace farfield
