// A buzzer board for showctl: eight buttons and eight lamps on an Uno or a Nano.
// Wire each button between its pin and ground, and each lamp (an LED and a resistor, or a driver) from its pin to
// ground. docs/buzzers.md sets out the protocol.

const uint8_t BUTTON_PINS[] = {2, 3, 4, 5, 6, 7, 8, 9};
const uint8_t LAMP_PINS[] = {10, 11, 12, 13, A0, A1, A2, A3};
const uint8_t BUTTONS = sizeof BUTTON_PINS;
static_assert(BUTTONS <= 12 && sizeof LAMP_PINS == BUTTONS, "Give up to 12 buttons, and a lamp pin for each.");

const uint32_t BAUD = 115200;
const uint32_t BOUNCE_MICROS = 8000;
const uint32_t SILENCE_MILLIS = 2000;
const uint8_t LONGEST_LINE = 44;
const uint8_t QUEUE = 32;

struct Change {
  uint32_t when;
  uint16_t held;
};

// A write to a full buffer would stop the scan, so changes wait here until there is room.
Change changes[QUEUE];
uint8_t oldest = 0, waiting = 0;

uint16_t held = 0, settling = 0;
uint32_t movedAt[BUTTONS];

char order[24];
uint8_t orderLength = 0;
bool owesHello = true, owesPong = false;
uint32_t pingNumber, pingedAt, heardAt;

char lamps[BUTTONS];
uint32_t lampsChangedAt;
uint8_t nextLamp = 0;

uint16_t readOnce() {
  uint16_t down = 0;
  for (uint8_t button = 0; button < BUTTONS; button++) {
    if (digitalRead(BUTTON_PINS[button]) == LOW) down |= 1u << button;
  }
  return down;
}

void scan() {
  uint32_t now = micros();
  for (uint8_t button = 0; settling >> button; button++) {
    if (now - movedAt[button] >= BOUNCE_MICROS) settling &= ~(1u << button);
  }
  uint16_t moved = (readOnce() ^ held) & ~settling;
  if (!moved || waiting == QUEUE) return;
  // The pins are read in turn. A second pass catches one that closed at the same instant but was read just before.
  moved |= (readOnce() ^ held) & ~settling;
  held ^= moved;
  settling |= moved;
  for (uint8_t button = 0; button < BUTTONS; button++) {
    if (moved >> button & 1) movedAt[button] = now;
  }
  changes[(oldest + waiting++) % QUEUE] = {now, held};
}

void setLamps(const char *letters) {
  for (uint8_t lamp = 0; lamp < BUTTONS; lamp++) {
    char letter = *letters ? *letters++ : '-';
    if (lamps[lamp] != letter) lampsChangedAt = millis();
    lamps[lamp] = letter;
  }
}

void takeOrders() {
  if (!Serial.available()) return;
  char next = Serial.read();
  if (next != '\n' && next != '\r') {
    if (orderLength < sizeof order - 1) order[orderLength++] = next;
    return;
  }
  order[orderLength] = '\0';
  orderLength = 0;
  heardAt = millis();
  if (strncmp(order, "PING ", 5) == 0) {
    pingedAt = micros();
    pingNumber = atol(order + 5);
    owesPong = true;
  } else if (strncmp(order, "LAMPS ", 6) == 0) {
    setLamps(order + 6);
  } else if (strcmp(order, "HELLO") == 0) {
    owesHello = true;
  }
}

void endWithButtons(uint16_t down) {
  for (uint8_t button = 0; button < BUTTONS; button++) {
    if (down >> button & 1) {
      Serial.print(' ');
      Serial.print(button + 1);
    }
  }
  Serial.print('\n');
}

// Dividing is slow on these chips, so the buttons are scanned between the digits.
void printNumber(uint32_t number) {
  char digits[10];
  uint8_t count = 0;
  do {
    digits[count++] = '0' + number % 10;
    number /= 10;
    scan();
  } while (number);
  while (count) Serial.print(digits[--count]);
}

void report() {
  if (!(owesHello || waiting || owesPong) || Serial.availableForWrite() < LONGEST_LINE) return;
  if (owesHello) {
    owesHello = false;
    waiting = 0;
    Serial.print(F("HELLO 1"));
    endWithButtons(held);
  } else if (waiting) {
    Change change = changes[oldest];
    oldest = (oldest + 1) % QUEUE;
    waiting--;
    Serial.print(F("HELD "));
    printNumber(change.when);
    endWithButtons(change.held);
  } else {
    owesPong = false;
    Serial.print(F("PONG "));
    printNumber(pingedAt);
    Serial.print(' ');
    printNumber(pingNumber);
    Serial.print('\n');
  }
}

// One lamp a turn, to keep the scan quick.
void showLamp() {
  if (millis() - heardAt > SILENCE_MILLIS) lamps[nextLamp] = '-';
  uint16_t age = millis() - lampsChangedAt;
  char state = lamps[nextLamp];
  bool lit = state == 'a' || (state == 'w' && age % 256 < 128) || (state == 't' && age % 1024 < 512) ||
             (state == 'l' && age % 512 < 60);
  digitalWrite(LAMP_PINS[nextLamp], lit);
  nextLamp = (nextLamp + 1) % BUTTONS;
}

void setup() {
  for (uint8_t button = 0; button < BUTTONS; button++) {
    pinMode(BUTTON_PINS[button], INPUT_PULLUP);
    pinMode(LAMP_PINS[button], OUTPUT);
  }
  Serial.begin(BAUD);
  // Long wires take a moment to charge through the pull-ups.
  delay(10);
  held = readOnce();
}

void loop() {
  scan();
  takeOrders();
  report();
  showLamp();
}
