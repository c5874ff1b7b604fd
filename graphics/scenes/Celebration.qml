// Confetti over the evening's winners.
import QtQuick

Scene {
    id: celebration

    entrance: 7

    Confetti {
        anchors.fill: parent
        pieces: 70
        age: celebration.age
        visible: age < celebration.entrance
    }
}
