#pragma once

#include "farfield/editing/design.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;

namespace farfield {

class NewWorldDialog : public QDialog {
    Q_OBJECT

public:
    explicit NewWorldDialog(QWidget* parent);

    void accept() override;

    /// Once it is accepted. None if the world is to come from a heightmap.
    const std::optional<Design>& design() const { return made_; }

private:
    void showTemplate();
    QString makeDesign();

    QListWidget* templates_;
    QLabel* about_;
    QFormLayout* form_;
    QLineEdit* name_;
    QLineEdit* width_;
    QLineEdit* cell_;

    QLabel* refusal_;
    Design design_;
    std::optional<Design> made_;
};

} // namespace farfield
