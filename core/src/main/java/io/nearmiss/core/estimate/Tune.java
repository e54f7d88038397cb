package io.nearmiss.core.estimate;

final class Tune {
  static double get(String name, double usual) {
    return Double.parseDouble(System.getProperty("t." + name, "" + usual));
  }
}
