def my_disagreement(w, target, X):
    return np.mean(perceptron.predict(X, w) != perceptron.predict(X, target))
